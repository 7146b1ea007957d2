package dev.barid.tabular;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.barid.infra.input.Problem;
import dev.barid.tabular.model.Column;
import dev.barid.tabular.model.TableLayout;
import dev.barid.tabular.model.TableRow;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Reads a file as a list of recipients. */
public final class TestTables {
    public static final TableLayout LAYOUT = new TableLayout(
            List.of(
                    Column.of("user_id", "user, customer id"),
                    Column.of("phone", "phone number, mobile"),
                    Column.of("email", "email address")),
            List.of(Column.of("time_zone"), Column.of("send_at")),
            TestTables::guess);

    private TestTables() {}

    private static Optional<String> guess(String value) {
        if (value.matches("[^@\\s]+@[^@\\s]+")) {
            return Optional.of("email");
        }
        return value.matches("\\+?[\\d ]{7,}") ? Optional.of("phone") : Optional.empty();
    }

    static void read(InputStream in, Charset charset, Consumer<TableRow> consumer) throws IOException {
        Path scratch = Files.createTempDirectory("scratch");
        try {
            TableReader.read(in, charset, LAYOUT, scratch, consumer);
        } finally {
            // Fails if anything was left in it.
            Files.delete(scratch);
        }
    }

    public static List<TableRow> read(byte[] file, Charset charset) {
        var lines = new ArrayList<TableRow>();
        try {
            read(new ByteArrayInputStream(file), charset, lines::add);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return lines;
    }

    public static List<TableRow> read(String file) {
        return read(file.getBytes(UTF_8), null);
    }

    /** Each line as {@code 2 {phone:'0123',name:null}}, then a {@code !} and the key for each fault. */
    public static List<String> shown(byte[] file) {
        return read(file, null).stream().map(TestTables::show).toList();
    }

    public static List<String> shown(String file) {
        return shown(file.getBytes(UTF_8));
    }

    private static String show(TableRow line) {
        String cells = line.cells().properties().stream()
                .map(cell -> cell.getKey() + ":"
                        + (cell.getValue().isString() ? "'" + cell.getValue().stringValue() + "'" : cell.getValue()))
                .collect(Collectors.joining(",", " {", "}"));
        return line.number()
                + cells
                + line.faults().stream().map(fault -> " !" + fault.field()).collect(Collectors.joining());
    }

    /** The code and the message. */
    public static String refusal(byte[] file) {
        Problem problem = catchThrowableOfType(Problem.class, () -> read(file, null));
        assertThat(problem).hasNoCause();
        return problem.code() + " " + problem.getMessage();
    }

    public static String refusal(String file) {
        return refusal(file.getBytes(UTF_8));
    }
}
