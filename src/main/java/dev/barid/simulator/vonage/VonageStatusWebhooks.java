package dev.barid.simulator.vonage;

import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.http.HttpUrl;
import dev.barid.simulator.core.message.ForcedRecipients;
import dev.barid.simulator.core.message.SegmentCounter;
import dev.barid.simulator.core.receipt.WebhookPost;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The status webhooks of an accepted message. */
final class VonageStatusWebhooks {
    /** A lower code stops a message inside Vonage, before a carrier has it. */
    private static final int FIRST_CARRIER_ERROR = 1180;
    /** An opt-out, and too many sends to one number. */
    private static final Set<Integer> ALSO_NEVER_SUBMITTED = Set.of(VonageErrorReplies.OPTED_OUT, 1241);

    private VonageStatusWebhooks() {}

    static List<WebhookPost> of(String messageId, VonageRequest request, Instant at, Faults faults) {
        URI url = HttpUrl.parse(request.string("webhook_url"));
        if (url == null || ForcedRecipients.forces(request.to(), ForcedOutcome.NO_RECEIPT)) {
            return List.of();
        }
        Integer error =
                faults.errorNumber() != null ? faults.errorNumber() : VonageForcedNumbers.laterErrorFor(request.to());
        return statusesFor(error).stream()
                .map(status -> VonageWebhooks.signed(url, event(messageId, request, status, error, at), at))
                .toList();
    }

    private static List<String> statusesFor(@Nullable Integer error) {
        if (error == null) {
            return List.of("submitted", "delivered");
        }
        return error < FIRST_CARRIER_ERROR || ALSO_NEVER_SUBMITTED.contains(error)
                ? List.of("rejected")
                : List.of("submitted", "undeliverable");
    }

    private static ObjectNode event(
            String messageId, VonageRequest request, String status, @Nullable Integer error, Instant at) {
        ObjectNode event = VonageWebhooks.event(messageId, request.string("from"), request.string("to"), at)
                .put("status", status);
        if (request.json().has("client_ref")) {
            event.put("client_ref", request.string("client_ref"));
        }
        if (error != null && !status.equals("submitted")) {
            event.set("error", VonageErrorReplies.inReceipt(error));
        }
        event.putObject("sms").put("count_total", String.valueOf(SegmentCounter.count(request.string("text"))));
        return event;
    }
}
