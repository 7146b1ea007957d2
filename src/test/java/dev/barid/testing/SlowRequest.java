package dev.barid.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** A request on a socket of its own, whose body the test sends in pieces. */
public final class SlowRequest implements AutoCloseable {
    private final Socket socket;

    /** @param call such as {@code POST /v1/notifications} */
    public SlowRequest(URI server, String call, String... headers) {
        this(server, call, List.of(headers), "");
    }

    /** @param start what follows the headers in the same packet */
    public SlowRequest(URI server, String call, List<String> headers, String start) {
        try {
            socket = new Socket(server.getHost(), server.getPort());
            socket.setSoTimeout(60_000);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        send(call + " HTTP/1.1\r\nHost: " + server.getAuthority() + "\r\n" + String.join("\r\n", headers) + "\r\n\r\n"
                + start);
    }

    /** Returns once the hub has read the headers, so that the body is sure to come apart from them. */
    public static SlowRequest awaitingBody(URI server, String call, int length, String... headers) {
        var request = new SlowRequest(
                server,
                call,
                Stream.concat(Stream.of(headers), Stream.of("Content-Length: " + length, "Expect: 100-continue"))
                        .toArray(String[]::new));
        assertThat(request.status()).isEqualTo(100);
        return request;
    }

    @CanIgnoreReturnValue
    public SlowRequest send(String text) {
        try {
            socket.getOutputStream().write(text.getBytes(UTF_8));
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public boolean isAnswered() throws IOException {
        return socket.getInputStream().available() > 0;
    }

    /** Reads the head of the next reply. */
    public int status() {
        var head = new StringBuilder();
        try {
            while (head.indexOf("\r\n\r\n") < 0) {
                int next = socket.getInputStream().read();
                assertThat(next).as("closed after: %s", head).isNotNegative();
                head.append((char) next);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Integer.parseInt(head.substring("HTTP/1.1 ".length(), "HTTP/1.1 200".length()));
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(socket);
    }
}
