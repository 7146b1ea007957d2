package dev.barid.ingress.file.drop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.barid.ingress.file.RowError;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.io.function.Uncheck;

/** Writes the faults of a file as CSV. The report holds no cell's value, but does hold the user's headings. */
final class ReportFile implements Closeable {
    /** Where a spreadsheet could start a formula: in a cell, or after what it takes for a separator in another locale. */
    private static final Pattern FORMULA = Pattern.compile("(^|[;\\t\\r\\n])(?=[\\s\"]*[-=+@])");

    private final CSVPrinter printer;

    ReportFile(Path file) throws IOException {
        printer = CSVFormat.RFC4180.print(file, UTF_8);
        print("row", "column", "reason");
    }

    void add(RowError error) {
        print(Integer.toString(error.row()), requireNonNullElse(error.column(), ""), error.reason());
    }

    void addForWholeFile(String reason) {
        print("", "", reason);
    }

    void flush() {
        Uncheck.run(printer::flush);
    }

    private void print(String... cells) {
        Stream<String> safe = Stream.of(cells).map(cell -> FORMULA.matcher(cell).replaceAll("$1'"));
        Uncheck.run(() -> printer.printRecord(safe));
    }

    @Override
    public void close() throws IOException {
        printer.close(true);
    }
}
