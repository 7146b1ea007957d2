package dev.barid.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import dev.barid.simulator.core.http.FormCodec;
import dev.barid.simulator.core.http.LoopbackOnly;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** The sender's webhook: keeps what it is sent, and answers as scripted, then with 200. */
public final class CallbackServer implements AutoCloseable {
    public record Post(URI target, Headers headers, String body) {
        public Map<String, String> fields() {
            return FormCodec.decode(body);
        }
    }

    public final List<Post> posts = new CopyOnWriteArrayList<>();
    private final Queue<Integer> answers = new ConcurrentLinkedQueue<>();
    private final HttpServer server;

    public CallbackServer() throws IOException {
        server = HttpServer.create(LoopbackOnly.port(0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                posts.add(new Post(exchange.getRequestURI(), exchange.getRequestHeaders(), body));
                exchange.sendResponseHeaders(Objects.requireNonNullElse(answers.poll(), 200), -1);
            }
        });
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/receipts?attempt=a1";
    }

    /** This same server, in a spelling that the simulator does not know as loopback. */
    public String urlInDisguise() {
        return url().replace("127.0.0.1", "[::ffff:127.0.0.1]");
    }

    public void answerFirstWith(Integer... statuses) {
        answers.addAll(List.of(statuses));
    }

    public List<String> statuses() {
        return posts.stream().map(post -> post.fields().get("MessageStatus")).toList();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
