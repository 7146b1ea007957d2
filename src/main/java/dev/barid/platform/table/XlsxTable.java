package dev.barid.platform.table;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.function.Consumer;

/** Reads the one sheet of a workbook that holds the list. */
final class XlsxTable {
    private final Workbook workbook;
    private final SharedStrings strings;
    private final Styles styles;
    private final Columns columns;

    private XlsxTable(Workbook workbook, SharedStrings strings, Columns columns) {
        this.workbook = workbook;
        this.strings = strings;
        this.styles = new Styles(workbook);
        this.columns = columns;
    }

    static void read(InputStream in, Columns columns, Path scratch, Consumer<Line> each) throws IOException {
        try (FileChannel file = Scratch.open(scratch);
                FileChannel texts = Scratch.open(scratch);
                FileChannel offsets = Scratch.open(scratch);
                XlsxArchive archive = XlsxArchive.spool(in, file)) {
            var workbook = new Workbook(archive);
            new XlsxTable(workbook, new SharedStrings(workbook, texts, offsets), columns).read(each);
        }
    }

    private void read(Consumer<Line> each) throws IOException {
        try (Xml sheet = workbook.open(chooseSheet())) {
            gridOf(sheet).read(each);
        }
    }

    private Workbook.Sheet chooseSheet() throws IOException {
        Workbook.Sheet withHeader = null;
        var bareLists = new ArrayList<Workbook.Sheet>();
        boolean empty = true;
        for (Workbook.Sheet sheet : workbook.visibleSheets()) {
            try (Xml xml = workbook.open(sheet)) {
                Grid grid = gridOf(xml);
                empty &= grid.top().isEmpty();
                if (grid.isBareList()) {
                    bareLists.add(sheet);
                } else if (withHeader == null && grid.header() != null) {
                    withHeader = sheet;
                } else if (withHeader != null && grid.hasRowsBelowHeader()) {
                    throw Refusals.twoSheets(withHeader.name(), sheet.name());
                }
            }
        }
        if (withHeader != null) {
            return withHeader;
        }
        return switch (bareLists.size()) {
            case 0 -> throw empty ? Refusals.empty() : Refusals.noHeader(columns);
            case 1 -> bareLists.get(0);
            default ->
                throw Refusals.twoSheets(
                        bareLists.get(0).name(), bareLists.get(1).name());
        };
    }

    private Grid gridOf(Xml sheet) throws IOException {
        return Grid.of(new SheetRows(sheet, strings, styles), columns);
    }
}
