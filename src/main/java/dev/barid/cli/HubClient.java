package dev.barid.cli;

import dev.barid.platform.CannotStart;
import dev.barid.platform.Json;
import dev.barid.platform.Secret;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import tools.jackson.databind.JsonNode;

/** A caller of a running hub's API. */
final class HubClient {
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final URI url;
    private final Secret apiKey;

    HubClient(URI url, Secret apiKey) {
        this.url = url;
        this.apiKey = apiKey;
    }

    JsonNode post(String path, String json) throws IOException, InterruptedException {
        return send(
                path,
                HttpRequest.newBuilder()
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(json)));
    }

    JsonNode get(String path) throws IOException, InterruptedException {
        return send(path, HttpRequest.newBuilder());
    }

    private JsonNode send(String path, HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> response = http.send(
                request.uri(url.resolve(path))
                        .header("Authorization", "Bearer " + apiKey.value())
                        .timeout(Duration.ofSeconds(30))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() >= 300) {
            throw new CannotStart("The hub answered " + path + " with " + response.body());
        }
        return Json.MAPPER.readTree(response.body());
    }
}
