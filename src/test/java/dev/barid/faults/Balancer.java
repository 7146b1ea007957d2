package dev.barid.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.JsonNode;

/** Posts as a patient client behind a load balancer would: to the nodes in turn, until one acknowledges. */
final class Balancer {

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final int MOST_TRIES = 200;

    private final List<HubNode> nodes;
    private final AtomicInteger turn = new AtomicInteger();

    Balancer(List<HubNode> nodes) {
        this.nodes = nodes;
    }

    HubNode next() {
        return nodes.get(turn.getAndIncrement() % nodes.size());
    }

    /** The body may use single quotes for JSON's double ones. */
    JsonNode call(String path, String body) throws InterruptedException {
        return Json.MAPPER.readTree(
                post(path, body.replace('\'', '"'), "Authorization", "Bearer " + HubCluster.API_KEY));
    }

    @com.google.errorprone.annotations.CanIgnoreReturnValue
    String post(String path, String body, String... headers) throws InterruptedException {
        for (int tries = 1; tries <= MOST_TRIES; tries++) {
            Optional<HttpResponse<String>> answer = tryOnce(path, body, headers);
            int status = answer.map(HttpResponse::statusCode).orElse(503);
            if (status / 100 == 2) {
                return answer.orElseThrow().body();
            }
            assertThat(status)
                    .as(() -> path + ": " + answer.orElseThrow().body())
                    .isIn(429, 503);
            Thread.sleep(tries < nodes.size() ? 0 : 500);
        }
        throw new AssertionError("No node acknowledged " + path);
    }

    /** Empty if the node is dead or frozen, or died on the way. */
    Optional<HttpResponse<String>> tryOnce(String path, String body, String... headers) throws InterruptedException {
        var request = HttpRequest.newBuilder(URI.create(next().url() + path))
                .timeout(Duration.ofSeconds(4))
                .headers(headers)
                .POST(HttpRequest.BodyPublishers.ofString(body));
        try {
            return Optional.of(HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString()));
        } catch (IOException noAnswer) {
            return Optional.empty();
        }
    }
}
