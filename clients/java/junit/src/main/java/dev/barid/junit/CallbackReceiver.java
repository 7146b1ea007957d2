package dev.barid.junit;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.barid.client.callback.CallbackEvent;
import dev.barid.client.callback.CallbackVerifier;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Takes the hub's callbacks, and passes them on, as an application's port is often not known when the hub starts. */
final class CallbackReceiver implements AutoCloseable {
    private static final List<String> HEADERS =
            List.of("content-type", "webhook-id", "webhook-timestamp", "webhook-signature");

    final String secret = "whsec_" + Base64.getEncoder().encodeToString(new SecureRandom().generateSeed(32));

    private final CallbackVerifier verifier = new CallbackVerifier(secret);
    private final List<CallbackEvent> events = new CopyOnWriteArrayList<>();
    private final HttpClient http;
    private final HttpServer server;
    private volatile @Nullable URI application;
    private volatile String lastRefusal = "";

    CallbackReceiver(HttpClient http) throws IOException {
        this.http = http;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getAllByName(RunningHub.HOST)[0], 0), 0);
        server.createContext("/", this::receive);
        // The server's thread is a daemon only if its starter is, and any other would keep the JVM from ending.
        CompletableFuture.runAsync(server::start, task -> {
                    var starter = new Thread(task);
                    starter.setDaemon(true);
                    starter.start();
                })
                .join();
    }

    URI url() {
        return RunningHub.urlOf(server.getAddress().getPort());
    }

    void forwardTo(URI url) {
        application = url;
    }

    List<CallbackEvent> events() {
        return List.copyOf(events);
    }

    /** For the message of a failed wait. */
    String describe() {
        return "These came: " + events.stream().map(CallbackEvent::type).toList() + "." + lastRefusal;
    }

    void reset() {
        events.clear();
        application = null;
        lastRefusal = "";
    }

    /** The hub always gets a 204, as its retries would spill into later tests. */
    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            CallbackEvent event = verifier.verify(exchange.getRequestHeaders()::getFirst, body);
            URI target = application;
            if (target == null || forward(target, exchange, body)) {
                events.add(event);
            }
            exchange.sendResponseHeaders(204, -1);
        }
    }

    private boolean forward(URI target, HttpExchange exchange, byte[] body) {
        var request = HttpRequest.newBuilder(target)
                .timeout(Duration.ofSeconds(10))
                .POST(HttpRequest.BodyPublishers.ofByteArray(body));
        HEADERS.forEach(
                name -> request.header(name, exchange.getRequestHeaders().getFirst(name)));
        String outcome = http.sendAsync(request.build(), HttpResponse.BodyHandlers.discarding())
                .handle((response, failure) -> failure == null ? "status " + response.statusCode() : failure.toString())
                .join();
        boolean taken = outcome.startsWith("status 2");
        if (!taken) {
            lastRefusal = " A callback to " + target + " ended in " + outcome + ".";
        }
        return taken;
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
