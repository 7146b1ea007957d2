package dev.barid.testing;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A shipment that the hub has accepted. */
public record Shipped(Api api, String id) {

    /** @param more further fields, each behind a comma */
    @CanIgnoreReturnValue
    public static Shipped send(Api api, String number, String more) {
        return sendAll(api, "live", List.of("{'tracking_number': '" + number + "'" + more + "}"))
                .get(0);
    }

    @CanIgnoreReturnValue
    public static List<Shipped> send(Api api, String trafficClass, String[] numbers) {
        return sendAll(
                api,
                trafficClass,
                Stream.of(numbers)
                        .map(number -> "{'tracking_number': '" + number + "'}")
                        .toList());
    }

    @CanIgnoreReturnValue
    public static List<Shipped> sendAll(Api api, String trafficClass, List<String> items) {
        Api.Answer answer = api.post("/v1/shipments", "{'class': '" + trafficClass + "', 'shipments': " + items + "}");
        List<String> ids = answer.json().findValuesAsString("shipment_id");
        assertThat(ids).as(answer.text()).hasSameSizeAs(items);
        return ids.stream().map(id -> new Shipped(api, id)).toList();
    }

    public JsonNode json() {
        return api.get("/v1/shipments/" + id).json();
    }

    public String at(String field) {
        return json().path(field).asString("");
    }

    /** With its reason, if it has one. */
    public String registration() {
        JsonNode json = json();
        return (json.path("registration").asString() + " "
                        + json.path("registration_reason").asString(""))
                .strip();
    }

    @CanIgnoreReturnValue
    public Shipped await(String registration) {
        eventually(() -> assertThat(registration()).isEqualTo(registration));
        return this;
    }

    @CanIgnoreReturnValue
    public Shipped awaitStatus(String status) {
        eventually(() -> assertThat(at("status")).isEqualTo(status));
        return this;
    }

    public List<String> events(String field) {
        return json().path("events")
                .valueStream()
                .map(event -> event.path(field).asString(""))
                .toList();
    }

    public void steer(String how) {
        api.given("POST", "/v1/shipments/" + id + "/" + how, "");
    }

    @CanIgnoreReturnValue
    public Api.Answer correct(String body) {
        return api.patch("/v1/shipments/" + id, body);
    }
}
