package dev.barid.tabular;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.barid.tabular.model.ColumnMatcher;
import dev.barid.tabular.model.TableLayout;
import dev.barid.tabular.model.TableProblems;
import dev.barid.tabular.model.TableRow;
import dev.barid.tabular.text.TextReader;
import dev.barid.tabular.xlsx.XlsxReader;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads CSV, TSV, xlsx and JSON Lines as people save them, in memory that does not grow with the file. */
public final class TableReader {
    private static final int MAGIC_BYTES = 16;
    private static final String ZIP_MAGIC = "PK\3\4";
    /** Known by their first bytes. A bitmap's "BM" is not here, as a title may start with "BMW". */
    private static final Map<Pattern, String> OTHER_FORMATS = Map.of(
            Pattern.compile("\\xD0\\xCF\\x11\\xE0\\xA1\\xB1\\x1A\\xE1"),
                    "an old .xls workbook, or one that is protected by a password",
            Pattern.compile("%PDF"), "a document in PDF format",
            Pattern.compile("\\{\\\\rtf"), "a document in RTF format",
            Pattern.compile("<!DOCTYP|[\\r\\n]{0,2}<(html|HTML)"), "a document in HTML format",
            Pattern.compile("<\\?xml"), "a document in XML format");

    private TableReader() {}

    /**
     * Detects the format from the content, and leaves the stream open. The file may be refused after some rows were
     * passed on.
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
        String start = new String(bytes.readNBytes(MAGIC_BYTES), ISO_8859_1);
        bytes.reset();
        OTHER_FORMATS.forEach((magic, format) -> {
            if (magic.matcher(start).lookingAt()) {
                throw TableProblems.wrongFormat(format);
            }
        });
        var columns = new ColumnMatcher(layout);
        if (start.startsWith(ZIP_MAGIC)) {
            XlsxReader.read(bytes, columns, scratch, consumer);
        } else {
            TextReader.read(bytes, charset, columns, consumer);
        }
    }
}
