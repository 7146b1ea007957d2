package dev.barid.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** The sender's webhook: keeps what it is sent, and answers as scripted, then with 200. */
final class CallbackServer implements AutoCloseable {
    record Post(URI target, Headers headers, String body) {
        Map<String, String> fields() {
            return Form.decode(body);
        }
    }

    final List<Post> posts = new CopyOnWriteArrayList<>();
    private final Queue<Integer> answers = new ConcurrentLinkedQueue<>();
    private final HttpServer server;

    CallbackServer() throws IOException {
        server = HttpServer.create(Loopback.port(0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                posts.add(new Post(exchange.getRequestURI(), exchange.getRequestHeaders(), body));
                exchange.sendResponseHeaders(Objects.requireNonNullElse(answers.poll(), 200), -1);
            }
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/receipts?attempt=a1";
    }

    /** This same server, in a spelling that the simulator does not know as loopback. */
    String urlInDisguise() {
        return url().replace("127.0.0.1", "[::ffff:127.0.0.1]");
    }

    void answerFirstWith(Integer... statuses) {
        answers.addAll(List.of(statuses));
    }

    List<String> statuses() {
        return posts.stream().map(post -> post.fields().get("MessageStatus")).toList();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
