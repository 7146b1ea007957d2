package dev.barid.simulator.sendgrid;

import dev.barid.simulator.core.http.AnyJson;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import tools.jackson.databind.node.ObjectNode;

/** The webhook events of one accepted mail. The local part of its recipient's address decides which they are. */
record SendGridEventBatches(SendGridRequest request, String messageId, Instant at) {
    /** In the order in which they are posted. */
    List<List<ObjectNode>> batches() {
        return switch (SendGridSimulator.localPartOf(request.to())) {
            case "no-receipt" -> List.of();
            case "opted-out" ->
                request.enables("bypass_unsubscribe_management") || request.enables("bypass_list_management")
                        ? processed(event("delivered"))
                        : List.of(List.of(event("dropped").put("reason", "Unsubscribed Address")));
            case "undelivered" -> processed(bounce("blocked", "5.7.1", "Reputation"));
            case "bounce" -> processed(deadMailbox());
            case "late-bounce" ->
                processed(
                        event("delivered"),
                        deadMailbox().retain("email", "timestamp", "event", "sg_event_id", "type", "status", "reason"));
            case "deferred" ->
                processed(
                        event("deferred").put("attempt", "1").put("response", "450 4.2.0 try later"),
                        event("delivered"));
            case "open" -> processed(event("delivered"), event("open").put("sg_machine_open", false));
            case "machine-open" -> processed(event("delivered"), event("open").put("sg_machine_open", true));
            case "spamreport" -> processed(event("delivered"), event("spamreport"));
            case "unsubscribe" -> processed(event("delivered"), event("unsubscribe"));
            default -> processed(event("delivered"));
        };
    }

    private List<List<ObjectNode>> processed(ObjectNode... then) {
        return List.of(List.of(event("processed")), List.of(then));
    }

    private ObjectNode deadMailbox() {
        return bounce("bounce", "5.1.1", "Invalid Address");
    }

    private ObjectNode bounce(String type, String status, String classification) {
        return event("bounce")
                .put("type", type)
                .put("status", status)
                .put("reason", "550 " + status + " <" + request.to() + "> refused")
                .put("bounce_classification", classification);
    }

    /** A personalization's arguments override the mail's, and SendGrid's own keys override both. */
    private ObjectNode event(String name) {
        ObjectNode event = AnyJson.object();
        request.json().path("custom_args").forEachEntry(event::set);
        request.json().at("/personalizations/0/custom_args").forEachEntry(event::set);
        return event.put("email", request.to())
                .put("timestamp", at.getEpochSecond())
                .put("event", name)
                .put("sg_event_id", UUID.randomUUID().toString())
                .put("sg_message_id", messageId + ".filterdrecv-simulator-1.0");
    }
}
