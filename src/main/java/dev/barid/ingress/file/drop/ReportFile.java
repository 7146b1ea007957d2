package dev.barid.ingress.file.drop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.barid.ingress.file.RowError;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Writes the faults of a file as CSV. The report holds no cell's value, but does hold the user's headings. */
final class ReportFile implements Closeable {
    /** Where a spreadsheet could start a formula: in a cell, or after what it takes for a separator in another locale. */
    private static final Pattern FORMULA = Pattern.compile("(^|[;\\t\\r\\n])(?=[\\s\"]*[-=+@])");

    private final CSVPrinter printer;

    ReportFile(Path file) throws IOException {
        this.printer = CSVFormat.RFC4180
                .builder()
                .setHeader("row", "column", "reason")
                .get()
                .print(file, UTF_8);
    }

    void add(RowError error) {
        print(Integer.toString(error.row()), requireNonNullElse(error.column(), ""), error.reason());
    }

    void addForWholeFile(String reason) {
        print("", "", reason);
    }

    void flush() {
        try {
            printer.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void print(String... cells) {
        try {
            printer.printRecord(
                    Stream.of(cells).map(cell -> FORMULA.matcher(cell).replaceAll("$1'")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        printer.close(true);
    }
}
