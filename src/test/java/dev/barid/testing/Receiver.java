package dev.barid.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.barid.infra.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;

/** A tenant's server that takes callbacks. Under {@code /deaf} it never answers, until it is told to hang up. */
public final class Receiver implements AutoCloseable {
    public record Post(URI target, Map<String, List<String>> headers, String body) {
        public String header(String name) {
            return headers.get(name).get(0);
        }

        public JsonNode json() {
            return Json.MAPPER.readTree(body);
        }
    }

    private final List<Post> posts = new CopyOnWriteArrayList<>();
    private final List<HttpExchange> unanswered = new CopyOnWriteArrayList<>();
    private final HttpServer server;
    private volatile boolean deaf;
    private volatile int status = 204;
    private volatile String retryAfter = "0";

    public Receiver() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 100);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/deaf", unanswered::add);
        server.createContext("/", exchange -> {
            if (deaf) {
                unanswered.add(exchange);
                return;
            }
            int answer = status;
            posts.add(new Post(
                    exchange.getRequestURI(),
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            exchange.getResponseHeaders().add("Retry-After", retryAfter);
            exchange.getResponseHeaders().add("Location", url() + "/elsewhere");
            exchange.sendResponseHeaders(answer, -1);
            exchange.close();
        });
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    public List<Post> posts() {
        return posts;
    }

    public int unanswered() {
        return unanswered.size();
    }

    public void answerWith(int status, int retryAfterSeconds) {
        this.retryAfter = Integer.toString(retryAfterSeconds);
        this.status = status;
    }

    /** For every path, as if it were {@code /deaf}. */
    public void setDeaf(boolean deaf) {
        this.deaf = deaf;
    }

    public void hangUp() {
        unanswered.removeIf(exchange -> {
            exchange.close();
            return true;
        });
    }

    void reset() {
        answerWith(204, 0);
        posts.clear();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
