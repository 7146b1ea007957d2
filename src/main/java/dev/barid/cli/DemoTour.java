package dev.barid.cli;

import dev.barid.cli.client.HubClient;
import dev.barid.simulator.Simulator;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.tracking.TrackingSimulator;
import dev.barid.simulator.track17.Track17Simulator;
import dev.barid.simulator.twilio.TwilioSimulator;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.util.RawValue;

/** Sends samples through the API, as any caller would, and prints what happens to each. */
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
    private static final String LIKE = """
            {"notification_type": "listing.liked", "template_params": {"listing": "%s", "who": "%s"}, "recipients": ["sam"]}""";
    private static final String CART = """
            {"notification_type": "cart.reminder", "key": "cart:77", "template_params": {"url": "https://shop.example/cart"},
             "recipients": ["sam"]}""";
    private static final String PARCEL = """
        {"shipments": [{"tracking_number": "%s", "order_id": "A-1042", "user_id": "sam"}]}""";

    private static final String INDENT = " ".repeat(11);
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    void run() throws InterruptedException {
        follow("A login code by SMS", OTP, "DELIVERED");
        follow(
                "An order update by e-mail (SMTP has no receipts, so it never claims more than this)",
                ORDER,
                "PROVIDER_ACCEPTED");
        follow(
                "A login code that the carrier cannot deliver, and its fallback",
                UNDELIVERABLE.formatted(simulator.get(TwilioSimulator.class).recipientFor(ForcedOutcome.UNDELIVERED)),
                "FAILED_PERMANENT",
                "PROVIDER_ACCEPTED");
        hub.put("/v1/users/sam", Map.of("phone", "+447400123456", "email", "sam@example.org"));
        hub.put("/v1/users/sam/devices/" + "5a".repeat(32), Map.of("platform", "apns"));
        hub.put("/v1/users/sam/devices/sams-android", Map.of("platform", "fcm"));
        follow(
                "One notification on all four channels, to a user with two phones",
                SHIPPED,
                "DELIVERED",
                "PROVIDER_ACCEPTED",
                "PROVIDER_ACCEPTED",
                "PROVIDER_ACCEPTED",
                "DELIVERED");
        digest();
        remind();
        track();
    }

    /** Uses a new listing each time, as an earlier demo's window may still be open. */
    private void digest() throws InterruptedException {
        String listing = "Bike " + Instant.now().getEpochSecond();
        follow(
                "A digest: a listing's first like goes out at once",
                LIKE.formatted(listing, "Kim"),
                "PROVIDER_ACCEPTED");
        for (String who : List.of("Ana", "Lee")) {
            JsonNode run = runOf(hub.post("/v1/notifications", new RawValue(LIKE.formatted(listing, who))));
            out.accept(INDENT + who + "'s like is " + text(run, "state") + " in a window that closes at "
                    + text(run, "wakes_at"));
        }
        JsonNode preview = hub.post(
                "/v1/previews",
                Map.of(
                        "notification_type", "listing.liked",
                        "template_params", Map.of("listing", listing, "who", "Lee"),
                        "simulate", Map.of("events", 3)));
        out.accept(INDENT + "a preview says that Sam then gets: "
                + preview.at("/steps/1/channels/email/subject").asString());
    }

    private void remind() {
        out.accept("\nA cart reminder that a purchase cancels");
        JsonNode accepted = hub.post("/v1/notifications", new RawValue(CART));
        out.accept(INDENT + "the reminder waits until " + text(runOf(accepted), "wakes_at"));
        hub.post("/v1/notifications/cancel", Map.of("notification_type", "cart.reminder", "key", "cart:77"));
        out.accept(INDENT + "after a cancel by its key, it is " + text(runOf(accepted), "state"));
    }

    private JsonNode runOf(JsonNode accepted) {
        return hub.get("/v1/notifications/" + text(accepted, "notification_id") + "/runs")
                .at("/data/0");
    }

    /** Uses a new tracking number each time, as the simulator does not know what an earlier demo registered. */
    private void track() throws InterruptedException {
        String number = "1Z" + Instant.now().getEpochSecond() + "000001";
        out.accept("\nA parcel, registered in a batch and followed to the door");
        JsonNode accepted = hub.post("/v1/shipments", new RawValue(PARCEL.formatted(number)));
        String path = "/v1/shipments/" + accepted.at("/shipments/0/shipment_id").asString();
        JsonNode shipment = await(path, json -> json.hasNonNull("registered_at"));
        out.accept(
                INDENT + number + " is " + text(shipment, "registration") + ", carrier " + text(shipment, "carrier"));
        Track17Simulator carrier = simulator.get(Track17Simulator.class);
        if (carrier.isTracking(number)) {
            Instant now = Instant.now();
            carrier.scan(number, TrackingSimulator.Stage.OUT_FOR_DELIVERY, now.minusSeconds(3_600));
            carrier.scan(number, TrackingSimulator.Stage.DELIVERED, now);
        }
        shipment = await(
                path,
                json -> json.path("status").asString("").equals("DELIVERED")
                        && !json.path("notification_ids").isEmpty());
        shipment.path("events").forEach(event -> out.accept(INDENT + "signed push: " + text(event, "description")));
        out.accept(INDENT + "parcel is " + text(shipment, "status") + ", and Sam is told by notification "
                + shipment.at("/notification_ids/0").asString(""));
    }

    /** After the timeout, returns the last reply even if it does not match. */
    private JsonNode await(String path, Predicate<JsonNode> done) throws InterruptedException {
        Instant giveUpAt = Instant.now().plus(TIMEOUT);
        JsonNode json = hub.get(path);
        while (!done.test(json) && Instant.now().isBefore(giveUpAt)) {
            Thread.sleep(20);
            json = hub.get(path);
        }
        return json;
    }

    String inboxToken() {
        return text(hub.post("/v1/users/sam/inbox/tokens", Map.of("ttl", "1h")), "token");
    }

    /** Waits for the deliveries to be in these states, and prints where they really are either way. */
    private void follow(String title, String request, String... expected) throws InterruptedException {
        JsonNode accepted = hub.post("/v1/notifications", new RawValue(request));
        Instant start = Instant.parse(text(accepted, "accepted_at"));
        String id = text(accepted, "notification_id");
        Predicate<JsonNode> asExpected =
                page -> page.findValuesAsString("state").equals(List.of(expected));
        JsonNode deliveries = await("/v1/notifications/" + id + "/deliveries", asExpected);
        out.accept("\n" + title);
        step(start, accepted, "accepted_at", "accepted as " + id);
        for (JsonNode listed : deliveries.path("data")) {
            JsonNode delivery = hub.get("/v1/deliveries/" + text(listed, "delivery_id"));
            String channel = text(delivery, "channel");
            for (JsonNode attempt : delivery.path("attempts")) {
                step(start, attempt, "started_at", channel + " handed to " + text(attempt, "provider"));
            }
            String source = channel.equals("inbox") ? "stored: " : "signed receipt: ";
            for (JsonNode event : delivery.path("events")) {
                step(start, event, "received_at", source + text(event, "provider_status"));
            }
            String reason = delivery.hasNonNull("status_reason") ? " (" + text(delivery, "status_reason") + ")" : "";
            out.accept(INDENT + channel + " is " + text(delivery, "state") + reason);
        }
    }

    private void step(Instant start, JsonNode json, String timeField, String what) {
        Duration elapsed = Duration.between(start, Instant.parse(text(json, timeField)));
        out.accept("%6d ms  %s".formatted(elapsed.toMillis(), what));
    }

    private static String text(JsonNode json, String field) {
        return json.path(field).asString();
    }
}
