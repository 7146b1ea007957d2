package dev.barid.simulator.sendgrid;

import dev.barid.simulator.core.http.AnyJson;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import tools.jackson.databind.node.ObjectNode;

/** The webhook events of one accepted mail. The local part of its recipient's address decides which they are. */
record SendGridEventBatches(SimulatedMail mail, String messageId, Instant at) {
    /** The events of a whole request, in the order in which they are posted. Its mails share the posts. */
    static List<List<ObjectNode>> of(SendGridRequest request, String messageId, Instant at) {
        var posts = new ArrayList<List<ObjectNode>>();
        for (SimulatedMail mail : request.mails()) {
            List<List<ObjectNode>> own = new SendGridEventBatches(mail, messageId, at).batches();
            for (int i = 0; i < own.size(); i++) {
                if (i == posts.size()) {
                    posts.add(new ArrayList<>());
                }
                posts.get(i).addAll(own.get(i));
            }
        }
        return posts;
    }

    private List<List<ObjectNode>> batches() {
        return switch (SendGridSimulator.localPartOf(mail.to())) {
            case "no-receipt" -> List.of();
            case "opted-out" ->
                mail.enables("bypass_unsubscribe_management") || mail.enables("bypass_list_management")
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
                .put("reason", "550 " + status + " <" + mail.to() + "> refused")
                .put("bounce_classification", classification);
    }

    /** A personalization's arguments override the mail's, and SendGrid's own keys override both. */
    private ObjectNode event(String name) {
        ObjectNode event = AnyJson.object();
        mail.request().path("custom_args").forEachEntry(event::set);
        mail.personalization().path("custom_args").forEachEntry(event::set);
        return event.put("email", mail.to())
                .put("timestamp", at.getEpochSecond())
                .put("event", name)
                .put("sg_event_id", UUID.randomUUID().toString())
                .put("sg_message_id", messageId + ".filterdrecv-simulator-1.0");
    }
}
