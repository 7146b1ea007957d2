package dev.barid.ingress.file.drop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.ingress.file.RowError;
import dev.barid.tabular.CsvWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the faults of a file as CSV. The report holds no cell's value, but does hold the user's headings. */
final class ReportFile implements Closeable {
    private final CsvWriter csv;

    ReportFile(Path file) throws IOException {
        csv = new CsvWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8));
        csv.row("row", "column", "reason");
    }

    void add(RowError error) {
        csv.row(error.row(), error.column(), error.reason());
    }

    void addForWholeFile(String reason) {
        csv.row("", "", reason);
    }

    void flush() {
        csv.flush();
    }

    @Override
    public void close() throws IOException {
        csv.close();
    }
}
