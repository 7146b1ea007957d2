package dev.barid.tabular.xlsx;

import dev.barid.infra.ScratchFiles;
import dev.barid.tabular.header.RawTable;
import dev.barid.tabular.model.ColumnMatcher;
import dev.barid.tabular.model.TableProblems;
import dev.barid.tabular.model.TableRow;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.function.Consumer;

/**
 * Reads the one sheet of a workbook that holds the list. No library does the parsing, as the streaming readers of POI
 * and fastexcel keep all shared strings in the heap.
 */
public final class XlsxReader {
    private final Workbook workbook;
    private final SharedStrings strings;
    private final CellStyles styles;
    private final ColumnMatcher columns;

    private XlsxReader(Workbook workbook, SharedStrings strings, ColumnMatcher columns) {
        this.workbook = workbook;
        this.strings = strings;
        this.styles = new CellStyles(workbook);
        this.columns = columns;
    }

    public static void read(InputStream in, ColumnMatcher columns, Path scratch, Consumer<TableRow> consumer)
            throws IOException {
        try (FileChannel file = ScratchFiles.open(scratch);
                FileChannel texts = ScratchFiles.open(scratch);
                FileChannel offsets = ScratchFiles.open(scratch);
                XlsxArchive archive = XlsxArchive.spool(in, file)) {
            var workbook = new Workbook(archive);
            new XlsxReader(workbook, new SharedStrings(workbook, texts, offsets), columns).read(consumer);
        }
    }

    private void read(Consumer<TableRow> consumer) throws IOException {
        try (XmlCursor sheet = workbook.open(chooseSheet())) {
            tableOf(sheet).read(consumer);
        }
    }

    private Workbook.Sheet chooseSheet() throws IOException {
        Workbook.Sheet withHeader = null;
        var headerlessLists = new ArrayList<Workbook.Sheet>();
        boolean empty = true;
        for (Workbook.Sheet sheet : workbook.visibleSheets()) {
            try (XmlCursor xml = workbook.open(sheet)) {
                RawTable table = tableOf(xml);
                empty &= table.top().isEmpty();
                if (table.isHeaderlessList()) {
                    headerlessLists.add(sheet);
                } else if (withHeader == null && table.header() != null) {
                    withHeader = sheet;
                } else if (withHeader != null && table.hasRowsBelowHeader()) {
                    throw TableProblems.twoSheets(withHeader.name(), sheet.name());
                }
            }
        }
        if (withHeader != null) {
            return withHeader;
        }
        return switch (headerlessLists.size()) {
            case 0 -> throw empty ? TableProblems.empty() : TableProblems.noHeader(columns);
            case 1 -> headerlessLists.get(0);
            default ->
                throw TableProblems.twoSheets(
                        headerlessLists.get(0).name(), headerlessLists.get(1).name());
        };
    }

    private RawTable tableOf(XmlCursor sheet) throws IOException {
        return RawTable.of(new SheetRows(sheet, strings, styles), columns);
    }
}
