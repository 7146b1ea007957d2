package dev.barid.testing;

import static dev.barid.testing.Eventually.eventually;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** An accepted notification, as its caller can follow it. */
public record Sent(Api api, String id) {
    public JsonNode status() {
        return api.get("/v1/notifications/" + id).json();
    }

    public String state() {
        return status().path("state").asString();
    }

    public void awaitState(String state) {
        eventually(() -> assertThat(state()).as(() -> status().toString()).isEqualTo(state));
    }

    /** Without the states that have none. */
    public Map<String, Integer> counts() {
        return status().path("counts")
                .propertyStream()
                .filter(count -> count.getValue().asInt() != 0)
                .collect(toMap(Map.Entry::getKey, count -> count.getValue().asInt()));
    }

    @CanIgnoreReturnValue
    public Api.Answer steer(String verb) {
        return api.post("/v1/notifications/" + id + "/" + verb, "");
    }

    public List<JsonNode> deliveries() {
        return api.get("/v1/notifications/" + id + "/deliveries?limit=1000")
                .json()
                .path("data")
                .valueStream()
                .toList();
    }

    /** The first delivery, with its attempts and events. */
    public JsonNode delivery() {
        return api.get("/v1/deliveries/"
                        + deliveries().get(0).path("delivery_id").asString())
                .json();
    }

    /** Each delivery's state and, if it has one, its reason. */
    public List<String> states() {
        return deliveries().stream()
                .map(delivery -> (delivery.path("state").asString() + " "
                                + delivery.path("status_reason").asString(""))
                        .strip())
                .toList();
    }

    @com.google.errorprone.annotations.CanIgnoreReturnValue
    public Sent await(String... states) {
        eventually(() -> assertThat(states()).containsExactly(states));
        return this;
    }

    public void awaitAll(String state, int count) {
        eventually(() -> assertThat(status().path("counts").path(state).asInt())
                .as(() -> status().toString())
                .isEqualTo(count));
    }

    /** Waits until this many calls have been made and their results recorded. */
    public void awaitAttempts(int count) {
        eventually(() -> {
            assertThat(deliveries()).isNotEmpty();
            assertThat(delivery().path("attempts").valueStream().filter(attempt -> attempt.hasNonNull("outcome")))
                    .hasSize(count);
        });
    }

    public List<JsonNode> runs() {
        return api.get("/v1/notifications/" + id + "/runs?limit=1000")
                .json()
                .path("data")
                .valueStream()
                .toList();
    }

    /** The first run. */
    public JsonNode run() {
        return runs().get(0);
    }

    /** Of each step of the first run. */
    public List<String> outcomes() {
        return run().path("steps").findValuesAsString("outcome");
    }
}
