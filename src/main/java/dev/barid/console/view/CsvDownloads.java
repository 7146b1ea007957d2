package dev.barid.console.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.api.web.LongCallBulkhead;
import dev.barid.infra.input.Problem;
import dev.barid.tabular.CsvWriter;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;

/** Streams a CSV file to the browser as its rows are read, so that its size costs no memory. */
@Component
public class CsvDownloads {
    private final LongCallBulkhead longCalls;

    CsvDownloads(LongCallBulkhead longCalls) {
        this.longCalls = longCalls;
    }

    /** A failure after the first bytes breaks the connection, so that a part never passes for the whole. */
    public ServerResponse of(String fileName, Consumer<CsvWriter> rows) {
        return ServerResponse.ok().build((request, response) -> {
            try {
                longCalls.run(() -> Uncheck.get(() -> write(response, fileName, rows)));
            } catch (Problem busy) {
                response.setStatus(busy.code().status());
                response.setContentType("text/plain;charset=UTF-8");
                response.getWriter().write("The hub is busy with other large files. Try again in a minute.");
            } catch (UncheckedIOException browserHasGone) {
                // Nobody is left to answer.
            }
            return null;
        });
    }

    private static HttpServletResponse write(HttpServletResponse response, String fileName, Consumer<CsvWriter> rows)
            throws IOException {
        response.setContentType("text/csv;charset=UTF-8");
        response.setHeader("Content-Disposition", "attachment; filename=\"" + fileName + "\"");
        var out = new OutputStreamWriter(response.getOutputStream(), UTF_8);
        // Without a byte order mark, Excel reads the file in the computer's own character set.
        out.write('\uFEFF');
        var csv = new CsvWriter(out);
        rows.accept(csv);
        csv.flush();
        return response;
    }
}
