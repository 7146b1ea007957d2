package dev.barid.cli;

import dev.barid.api.HubClient;
import dev.barid.platform.Json;
import dev.barid.simulator.Forced;
import dev.barid.simulator.Simulator;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** Sends samples through the API, as any caller would, and prints the way that each one takes. */
record DemoTour(HubClient hub, Simulator simulator, Consumer<String> out) {
    static final String OTP = """
            {"notification_type": "auth.otp", "template_params": {"code": "493021"}, "recipients": [{"phone": "+447400123456"}]}""";

    private static final String ORDER = """
            {"notification_type": "order.update", "recipients": [{"email": "sam@example.org"}],
             "template_params": {"order_id": "A-1042", "status": "on its way",
                                 "items": [{"name": "Trail shoes", "quantity": 1}, {"name": "Wool socks", "quantity": 3}]}}""";
    private static final String UNDELIVERABLE = """
            {"notification_type": "auth.otp", "template_params": {"code": "771204"}, "recipients": [{"phone": "%s", "email": "kim@example.org"}]}""";

    private static final String SHIPPED = """
            {"notification_type": "order.shipped", "template_params": {"order_id": "A-1042"}, "recipients": ["sam"]}""";
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    void run() throws InterruptedException {
        follow("A login code by SMS", OTP, "DELIVERED");
        follow(
                "An order update by e-mail (SMTP has no receipts, so it never claims more than this)",
                ORDER,
                "PROVIDER_ACCEPTED");
        follow(
                "A login code that the carrier cannot deliver, and its fallback",
                UNDELIVERABLE.formatted(simulator.twilio().recipientFor(Forced.UNDELIVERED)),
                "FAILED_PERMANENT",
                "PROVIDER_ACCEPTED");
        hub.put("/v1/users/sam", Json.text(Map.of("phone", "+447400123456", "email", "sam@example.org")));
        hub.put("/v1/users/sam/devices/" + "5a".repeat(32), Json.text(Map.of("platform", "apns")));
        hub.put("/v1/users/sam/devices/sams-android", Json.text(Map.of("platform", "fcm")));
        follow(
                "One notification on all four channels, to a user with two phones",
                SHIPPED,
                "DELIVERED",
                "PROVIDER_ACCEPTED",
                "PROVIDER_ACCEPTED",
                "PROVIDER_ACCEPTED",
                "DELIVERED");
    }

    String inboxToken() {
        return hub.post("/v1/users/sam/inbox/tokens", Json.text(Map.of("ttl", "1h")))
                .join()
                .path("token")
                .asString();
    }

    /** Waits for the deliveries to be in these states, and prints where they really are either way. */
    private void follow(String title, String request, String... expected) throws InterruptedException {
        JsonNode accepted = hub.post("/v1/notifications", request).join();
        Instant start = Instant.parse(accepted.path("accepted_at").asString());
        String list = "/v1/notifications/" + accepted.path("notification_id").asString() + "/deliveries";
        JsonNode deliveries = hub.get(list).path("data");
        while (!deliveries.findValuesAsString("state").equals(List.of(expected))
                && Instant.now().isBefore(start.plus(PATIENCE))) {
            Thread.sleep(20);
            deliveries = hub.get(list).path("data");
        }

        out.accept("\n" + title);
        step(
                start,
                accepted.path("accepted_at"),
                "accepted as " + accepted.path("notification_id").asString());
        for (JsonNode listed : deliveries) {
            JsonNode delivery =
                    hub.get("/v1/deliveries/" + listed.path("delivery_id").asString());
            String channel = delivery.path("channel").asString();
            for (JsonNode attempt : delivery.path("attempts")) {
                step(
                        start,
                        attempt.path("started_at"),
                        channel + " handed to " + attempt.path("provider").asString());
            }
            for (JsonNode event : delivery.path("events")) {
                step(
                        start,
                        event.path("received_at"),
                        (channel.equals("inbox") ? "stored: " : "signed receipt: ")
                                + event.path("provider_status").asString());
            }
            String reason = delivery.hasNonNull("status_reason")
                    ? " (" + delivery.path("status_reason").asString() + ")"
                    : "";
            out.accept(
                    " ".repeat(11) + channel + " is " + delivery.path("state").asString() + reason);
        }
    }

    private void step(Instant start, JsonNode at, String what) {
        out.accept("%6d ms  %s"
                .formatted(Duration.between(start, Instant.parse(at.asString())).toMillis(), what));
    }
}
