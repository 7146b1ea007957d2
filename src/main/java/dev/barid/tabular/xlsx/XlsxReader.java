package dev.barid.tabular.xlsx;

import dev.barid.infra.Disk;
import dev.barid.tabular.model.ColumnMatcher;
import dev.barid.tabular.model.RawTable;
import dev.barid.tabular.model.TableProblems;
import dev.barid.tabular.model.TableRow;
import dev.barid.tabular.xlsx.Workbook.Sheet;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOFunction;

/**
 * Reads the one sheet of a workbook that holds the list. No library does the parsing, as the streaming readers of POI
 * and fastexcel keep all shared strings in the heap.
 */
public final class XlsxReader {
    private XlsxReader() {}

    public static void read(InputStream in, ColumnMatcher columns, Path scratch, Consumer<TableRow> consumer)
            throws IOException {
        try (FileChannel file = Disk.openScratch(scratch);
                FileChannel texts = Disk.openScratch(scratch);
                FileChannel offsets = Disk.openScratch(scratch);
                XlsxArchive archive = XlsxArchive.spool(in, file)) {
            var workbook = new Workbook(archive);
            var strings = new SharedStrings(workbook, texts, offsets);
            var styles = new CellStyles(workbook);
            IOFunction<XmlCursor, RawTable> tableOf = xml -> RawTable.of(new SheetRows(xml, strings, styles), columns);
            try (XmlCursor sheet = workbook.open(chooseSheet(workbook, tableOf, columns))) {
                tableOf.apply(sheet).read(consumer);
            }
        }
    }

    private static Sheet chooseSheet(Workbook workbook, IOFunction<XmlCursor, RawTable> tableOf, ColumnMatcher columns)
            throws IOException {
        Sheet withHeader = null;
        var headerless = new ArrayList<Sheet>();
        boolean empty = true;
        for (Sheet sheet : workbook.visibleSheets()) {
            try (XmlCursor xml = workbook.open(sheet)) {
                RawTable table = tableOf.apply(xml);
                empty &= table.top().isEmpty();
                if (table.isHeaderlessList()) {
                    headerless.add(sheet);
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
        if (headerless.isEmpty()) {
            throw empty ? TableProblems.empty() : TableProblems.noHeader(columns);
        }
        if (headerless.size() > 1) {
            throw TableProblems.twoSheets(
                    headerless.get(0).name(), headerless.get(1).name());
        }
        return headerless.get(0);
    }
}
