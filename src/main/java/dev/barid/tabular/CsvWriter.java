package dev.barid.tabular;

import java.io.Closeable;
import java.io.IOException;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Writes CSV in which no cell can be a spreadsheet's formula. A failure to write is an {@code UncheckedIOException}. */
public final class CsvWriter implements Closeable {
    /** Where a spreadsheet could start a formula: in a cell, or after what it takes for a separator in another locale. */
    private static final Pattern FORMULA = Pattern.compile("(^|[;\\t\\r\\n])(?=[\\s\"]*[-=+@])");

    private final CSVPrinter printer;

    public CsvWriter(Appendable out) {
        printer = Uncheck.get(() -> CSVFormat.RFC4180.print(out));
    }

    /** A null is an empty cell. */
    public void row(@Nullable Object... cells) {
        Stream<String> safe = Stream.of(cells)
                .map(cell -> FORMULA.matcher(Objects.toString(cell, "")).replaceAll("$1'"));
        Uncheck.run(() -> printer.printRecord(safe));
    }

    public void flush() {
        Uncheck.run(printer::flush);
    }

    @Override
    public void close() throws IOException {
        printer.close(true);
    }
}
