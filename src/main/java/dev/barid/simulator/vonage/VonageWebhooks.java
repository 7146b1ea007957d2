package dev.barid.simulator.vonage;

import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.HttpUrl;
import dev.barid.simulator.core.http.Jwt;
import dev.barid.simulator.core.message.ForcedRecipients;
import dev.barid.simulator.core.message.IncomingSms;
import dev.barid.simulator.core.message.SegmentCounter;
import dev.barid.simulator.core.receipt.WebhookPost;
import dev.barid.simulator.core.receipt.WebhookRetries;
import dev.barid.simulator.core.receipt.WebhookRetries.Failure;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Vonage's signed calls to a customer: the statuses of an accepted message, and inbound texts. */
final class VonageWebhooks {
    /** Vonage retries for a day. The simulator makes the first eight retries, without the waits. */
    private static final WebhookRetries UNTIL_200 =
            new WebhookRetries(8, Set.of(Failure.values()), Duration.ofSeconds(15), Duration.ofSeconds(15));

    /** A lower code stops a message inside Vonage, before a carrier has it. */
    private static final int FIRST_CARRIER_ERROR = 1180;
    /** An opt-out, and too many sends to one number. */
    private static final Set<Integer> ALSO_NEVER_SUBMITTED = Set.of(VonageErrorReplies.OPTED_OUT, 1241);

    private VonageWebhooks() {}

    static List<WebhookPost> statuses(String messageId, VonageRequest request, Instant at, Faults faults) {
        URI url = HttpUrl.parse(request.string("webhook_url"));
        if (url == null || ForcedRecipients.forces(request.to(), ForcedOutcome.NO_RECEIPT)) {
            return List.of();
        }
        Integer error =
                faults.errorNumber() != null ? faults.errorNumber() : VonageForcedNumbers.laterErrorFor(request.to());
        return statusesFor(error).stream()
                .map(status -> signed(url, statusEvent(messageId, request, status, error, at), at))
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

    private static ObjectNode statusEvent(
            String messageId, VonageRequest request, String status, @Nullable Integer error, Instant at) {
        ObjectNode event = event(messageId, request.string("from"), request.string("to"), at)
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

    static WebhookPost inbound(IncomingSms text, Instant at) {
        String from = text.from().replace("+", "");
        String to = text.to().replace("+", "");
        ObjectNode event = event(UUID.randomUUID().toString(), from, to, at)
                .put("message_type", "text")
                .put("text", text.text());
        event.putObject("sms")
                .put("num_messages", String.valueOf(SegmentCounter.count(text.text())))
                .put("keyword", text.text().strip().split("\\s", 2)[0].toUpperCase(Locale.ROOT));
        return signed(text.webhook(), event, at);
    }

    private static ObjectNode event(String messageId, String from, String to, Instant at) {
        return AnyJson.object()
                .put("message_uuid", messageId)
                .put("to", to)
                .put("from", from)
                .put("channel", "sms")
                .put("timestamp", at.truncatedTo(ChronoUnit.SECONDS).toString());
    }

    private static WebhookPost signed(URI url, ObjectNode event, Instant at) {
        String body = event.toString();
        ObjectNode claims = AnyJson.object()
                .put("iat", at.getEpochSecond())
                .put("jti", UUID.randomUUID().toString())
                .put("iss", "Vonage")
                .put("payload_hash", DigestUtils.sha256Hex(body))
                .put("api_key", VonageSimulator.API_KEY);
        String authorization = "Bearer " + Jwt.signedWithHs256(claims, VonageSimulator.SIGNATURE_SECRET);
        return new WebhookPost(
                url, Map.of("Content-Type", "application/json", "Authorization", authorization), body, UNTIL_200);
    }
}
