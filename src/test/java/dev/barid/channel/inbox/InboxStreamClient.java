package dev.barid.channel.inbox;

import static dev.barid.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Json;
import dev.barid.testing.Api;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** A client of one stream, which reads only when it is asked for what has come. */
final class InboxStreamClient implements AutoCloseable {
    private static final Pattern EVENT = Pattern.compile("id: (\\d+)\nevent: (\\w+)\ndata: ([^\n]*)\n\n");

    record Event(String id, String name, JsonNode data) {
        /** Such as {@code Hello read, 0 unread}. */
        String summary() {
            JsonNode message = data.path("message");
            return message.path("body").asString(name)
                    + (message.hasNonNull("read_at") ? " read" : "")
                    + (message.path("archived").asBoolean(false) ? " archived" : "")
                    + ", " + data.path("unread_count").asInt() + " unread";
        }
    }

    private final Socket socket = new Socket();
    private final StringBuilder received = new StringBuilder();

    /** Uses HTTP/1.0, so that the body is not chunked. Returns once the reply has begun. */
    InboxStreamClient(Api api, String user, String lastEventId) throws IOException {
        socket.setReceiveBufferSize(65_536);
        socket.setSoTimeout(60_000);
        socket.connect(new InetSocketAddress(api.url().getHost(), api.url().getPort()));
        socket.getOutputStream()
                .write(("GET /v1/users/" + user + "/inbox/stream HTTP/1.0\r\nAuthorization: " + api.authorization()
                                + "\r\nLast-Event-ID: " + lastEventId + "\r\n\r\n")
                        .getBytes(UTF_8));
        received.append(new String(socket.getInputStream().readNBytes("HTTP/1.1 200".length()), UTF_8));
    }

    int status() {
        return Integer.parseInt(received.substring(9, 12));
    }

    String text() {
        try {
            for (int ready; (ready = socket.getInputStream().available()) > 0; ) {
                received.append(new String(socket.getInputStream().readNBytes(ready), UTF_8));
            }
            return received.toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Event> events() {
        return EVENT.matcher(text())
                .results()
                .map(event -> new Event(event.group(1), event.group(2), Json.MAPPER.readTree(event.group(3))))
                .toList();
    }

    void await(String... summaries) {
        eventually(() -> assertThat(events()).extracting(Event::summary).containsExactly(summaries));
    }

    void readUntil(String mark) throws IOException {
        byte[] buffer = new byte[65_536];
        for (int from = 0; received.indexOf(mark, from) < 0; ) {
            from = received.length() - mark.length();
            int count = socket.getInputStream().read(buffer);
            assertThat(count).as("bytes before the end").isPositive();
            received.append(new String(buffer, 0, count, UTF_8));
        }
    }

    /** Fails if the hub does not end the stream. */
    void awaitEnd() throws IOException {
        received.append(new String(socket.getInputStream().readAllBytes(), UTF_8));
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
