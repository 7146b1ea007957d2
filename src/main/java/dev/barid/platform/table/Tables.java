package dev.barid.platform.table;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.jspecify.annotations.Nullable;

/** Reads CSV, TSV, xlsx and JSON Lines as people save them, in memory that does not grow with the file. */
public final class Tables {
    private static final int MAGIC_BYTES = 16;

    private Tables() {}

    /**
     * Tells the format by the content, and leaves the stream open. A problem can come after some lines were handed on.
     *
     * @param charset of a text file, if its sender named one; a byte order mark overrules it
     * @param scratch an existing folder for temporary files
     * @throws Problem if the file as a whole cannot be read
     */
    public static void read(InputStream in, @Nullable Charset charset, Layout layout, Path scratch, Consumer<Line> each)
            throws IOException {
        var bytes = new BufferedInputStream(in);
        bytes.mark(MAGIC_BYTES);
        FileMagic magic = FileMagic.valueOf(bytes.readNBytes(MAGIC_BYTES));
        bytes.reset();
        var columns = new Columns(layout);
        switch (magic) {
            case OOXML -> XlsxTable.read(bytes, columns, scratch, each);
            case OLE2 -> throw Refusals.wrongFormat("an old .xls workbook, or one that is protected by a password");
            case PDF, RTF, HTML, XML -> throw Refusals.wrongFormat("a document in " + magic + " format");
            // The other marks prove nothing: a title that starts with "BMW" would pass for a bitmap.
            default -> readText(TextLines.decode(bytes, charset), columns, each);
        }
    }

    private static void readText(TextLines lines, Columns columns, Consumer<Line> each) throws IOException {
        switch (TextFormat.of(lines.peek(), columns)) {
            case CSV -> CsvTable.read(lines, columns, each);
            case JSON_LINES -> new JsonLines(columns).read(lines, each);
            case JSON_DOCUMENT -> throw Refusals.jsonDocument();
            case BINARY -> throw Refusals.binary();
        }
    }
}
