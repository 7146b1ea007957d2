package dev.barid.simulator.twilio;

import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.message.ForcedRecipients;
import dev.barid.simulator.core.message.SegmentCounter;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** An accepted SMS. It waits in Twilio's queue until it is settled, and then has its final status. */
final class TwilioMessage {
    /** The sender that a Messaging Service picks. */
    private static final String POOL_NUMBER = "+15005550006";
    /** Errors that stop a message inside Twilio, before a carrier has it. */
    private static final Set<Integer> NEVER_SENT = Set.of(30001, 30002, 30036, 30450);

    private static final DateTimeFormatter RFC_2822 = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM yyyy HH:mm:ss Z", Locale.US)
            .withZone(ZoneOffset.UTC);

    final String sid;
    final TwilioRequest request;
    final Instant createdAt;
    final @Nullable Integer errorCode;

    /** When its turn in its sender's queue comes, or null if its validity ends first. */
    final @Nullable Instant leavesAt;

    private @Nullable Instant sentAt;

    TwilioMessage(
            String sid,
            TwilioRequest request,
            Instant createdAt,
            @Nullable Instant leavesAt,
            @Nullable Integer errorCode) {
        this.leavesAt = leavesAt;
        this.sid = sid;
        this.request = request;
        this.createdAt = createdAt;
        this.errorCode = errorCode;
    }

    String sender() {
        return request.from().isEmpty() ? POOL_NUMBER : request.from();
    }

    synchronized @Nullable Instant sentAt() {
        return sentAt;
    }

    synchronized void settle(Instant now) {
        if (sentAt == null) {
            sentAt = now.truncatedTo(ChronoUnit.SECONDS);
        }
    }

    String finalStatus() {
        if (errorCode != null) {
            return NEVER_SENT.contains(errorCode) ? "failed" : "undelivered";
        }
        return ForcedRecipients.forces(request.to(), ForcedOutcome.NO_RECEIPT) ? "sent" : "delivered";
    }

    ObjectNode toJson() {
        Instant sent = sentAt();
        boolean viaService = !request.serviceSid().isEmpty();
        boolean awaitsSender = viaService && sent == null;
        String firstStatus = viaService ? "accepted" : "queued";
        Integer error = sent == null ? null : errorCode;
        String path = TwilioSimulator.MESSAGES_PATH + "/" + sid;
        ObjectNode json = AnyJson.object()
                .put("sid", sid)
                .put("account_sid", TwilioSimulator.ACCOUNT_SID)
                .put("messaging_service_sid", viaService ? request.serviceSid() : null)
                .put("status", sent == null ? firstStatus : finalStatus())
                .put("to", request.to())
                .put("from", awaitsSender && request.from().isEmpty() ? null : sender())
                .put("body", request.body())
                .put("direction", "outbound-api")
                .put("num_segments", String.valueOf(awaitsSender ? 0 : SegmentCounter.count(request.body())))
                .put("num_media", "0")
                .put("error_code", error)
                .put("error_message", error == null ? null : TwilioError.meaningOf(error))
                .putNull("price")
                .putNull("price_unit")
                .put("api_version", TwilioSimulator.API_VERSION)
                .put("date_created", RFC_2822.format(createdAt))
                .put("date_updated", RFC_2822.format(sent == null ? createdAt : sent))
                .put("date_sent", sent == null ? null : RFC_2822.format(sent))
                .put("uri", path + ".json");
        json.putObject("subresource_uris").put("media", path + "/Media.json");
        return json;
    }
}
