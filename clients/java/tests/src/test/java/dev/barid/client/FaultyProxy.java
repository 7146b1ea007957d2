package dev.barid.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** Stands before the hub. Its first requests each meet a fault, and the rest pass. */
final class FaultyProxy implements AutoCloseable {
    interface Fault {
        void answer(HttpExchange exchange, Supplier<HttpResponse<String>> forward) throws IOException;
    }

    static final Fault ANSWER_IS_LOST = (exchange, forward) -> {
        var unused = forward.get();
        exchange.close();
    };

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final List<String> bodies = new CopyOnWriteArrayList<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    FaultyProxy(URI hub, Fault... faults) throws IOException {
        server.createContext("/", exchange -> {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            bodies.add(body);
            var request = HttpRequest.newBuilder(hub.resolve(exchange.getRequestURI()))
                    .header("Authorization", exchange.getRequestHeaders().getFirst("Authorization"))
                    .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofString(body))
                    .build();
            Supplier<HttpResponse<String>> forward = () -> HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString())
                    .join();
            if (bodies.size() <= faults.length) {
                faults[bodies.size() - 1].answer(exchange, forward);
            } else {
                HttpResponse<String> answer = forward.get();
                reply(exchange, answer.statusCode(), answer.body());
            }
        });
        server.start();
    }

    static Fault refusal(int status, String code, int retryAfter) {
        return (exchange, forward) -> {
            exchange.getResponseHeaders().set("Retry-After", Integer.toString(retryAfter));
            reply(
                    exchange,
                    status,
                    "{\"status\": %d, \"code\": \"%s\", \"detail\": \"Later.\"}".formatted(status, code));
        };
    }

    static void reply(HttpExchange exchange, int status, String body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }

    URI url() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
