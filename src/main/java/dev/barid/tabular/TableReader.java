package dev.barid.tabular;

import dev.barid.tabular.csv.CsvReader;
import dev.barid.tabular.model.ColumnMatcher;
import dev.barid.tabular.model.TableLayout;
import dev.barid.tabular.model.TableProblems;
import dev.barid.tabular.model.TableRow;
import dev.barid.tabular.text.TextLines;
import dev.barid.tabular.xlsx.XlsxReader;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.jspecify.annotations.Nullable;

/** Reads CSV, TSV, xlsx and JSON Lines as people save them, in memory that does not grow with the file. */
public final class TableReader {
    private static final int MAGIC_BYTES = 16;

    private TableReader() {}

    /**
     * Tells the format by the content, and leaves the stream open. A problem can come after some lines were handed on.
     *
     * @param charset of a text file, if its sender named one; a byte order mark overrules it
     * @param scratch an existing folder for temporary files
     * @throws Problem if the file as a whole cannot be read
     */
    public static void read(
            InputStream in, @Nullable Charset charset, TableLayout layout, Path scratch, Consumer<TableRow> consumer)
            throws IOException {
        var bytes = new BufferedInputStream(in);
        bytes.mark(MAGIC_BYTES);
        FileMagic magic = FileMagic.valueOf(bytes.readNBytes(MAGIC_BYTES));
        bytes.reset();
        var columns = new ColumnMatcher(layout);
        switch (magic) {
            case OOXML -> XlsxReader.read(bytes, columns, scratch, consumer);
            case OLE2 ->
                throw TableProblems.wrongFormat("an old .xls workbook, or one that is protected by a password");
            case PDF, RTF, HTML, XML -> throw TableProblems.wrongFormat("a document in " + magic + " format");
            // The other marks prove nothing: a title that starts with "BMW" would pass for a bitmap.
            default -> readText(TextLines.decode(bytes, charset), columns, consumer);
        }
    }

    private static void readText(TextLines lines, ColumnMatcher columns, Consumer<TableRow> consumer)
            throws IOException {
        switch (TextFormat.of(lines.peek(), columns)) {
            case CSV -> CsvReader.read(lines, columns, consumer);
            case JSON_LINES -> new JsonLinesReader(columns).read(lines, consumer);
            case JSON_DOCUMENT -> throw TableProblems.jsonDocument();
            case BINARY -> throw TableProblems.binary();
        }
    }
}
