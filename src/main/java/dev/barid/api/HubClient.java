package dev.barid.api;

import dev.barid.platform.Json;
import dev.barid.platform.Secret;
import dev.barid.provider.http.HttpCall;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import tools.jackson.databind.JsonNode;

/** A caller of a running hub, for the commands that talk to one. Any answer but success fails the call. */
public record HubClient(URI url, Secret authorization) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** On two cores, the client's own asynchronous calls start a thread for every reply. */
    private static final Executor CALLERS = Executors.newCachedThreadPool();

    private static final Duration PATIENCE = Duration.ofSeconds(60);

    public static HubClient tenant(URI url, Secret apiKey) {
        return new HubClient(url, new Secret("Bearer " + apiKey.value()));
    }

    public static HubClient operator(URI url, Operator operator) {
        return new HubClient(url, new Secret(HttpCall.basic(operator.user(), operator.password())));
    }

    public CompletableFuture<JsonNode> post(String path, String json) {
        return sendJson("POST", path, json);
    }

    public void put(String path, String json) {
        sendJson("PUT", path, json).join();
    }

    private CompletableFuture<JsonNode> sendJson(String method, String path, String json) {
        return send(
                path,
                HttpRequest.newBuilder()
                        .header("Content-Type", "application/json")
                        .method(method, HttpRequest.BodyPublishers.ofString(json)),
                PATIENCE);
    }

    public CompletableFuture<JsonNode> upload(String path, Iterable<byte[]> pieces) {
        return send(
                path,
                HttpRequest.newBuilder().POST(HttpRequest.BodyPublishers.ofByteArrays(pieces)),
                Duration.ofHours(1));
    }

    public JsonNode get(String path) {
        return send(path, HttpRequest.newBuilder(), PATIENCE).join();
    }

    private CompletableFuture<JsonNode> send(String path, HttpRequest.Builder request, Duration patience) {
        request.uri(url.resolve(path))
                .header("Authorization", authorization.value())
                .timeout(patience);
        return CompletableFuture.supplyAsync(
                () -> {
                    HttpResponse<String> response = exchange(request.build());
                    if (response.statusCode() >= 300) {
                        throw new IllegalStateException("The hub answered " + path + " with " + response.body());
                    }
                    return Json.MAPPER.readTree(response.body());
                },
                CALLERS);
    }

    private static HttpResponse<String> exchange(HttpRequest request) {
        try {
            return HTTP.send(request, HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
