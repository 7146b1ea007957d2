package dev.barid.provider.apns;

import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.Refusal;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Apple's refusal of a push. Every part of it may be missing. */
record ApnsReply(HttpReply reply) {
    /** One word, so that nothing else that a proxy may put there becomes a code. */
    private static final Pattern REASON = Pattern.compile("[A-Za-z]{1,40}");

    String reason() {
        String reason = reply.json().path("reason").stringValue("");
        return REASON.matcher(reason).matches() ? reason : "http_" + reply.status();
    }

    /** Every 410 from Apple means a dead token, whatever its reason. A 410 with no reason may be a proxy's. */
    CallOutcome outcomeByStatus() {
        if (reply.status() == 410 && reply.json().has("reason")) {
            return new CallOutcome.Refused(Refusal.INVALID_ADDRESS, reason(), deadSince());
        }
        return reply.outcomeOfSend(reason(), Optional.empty(), reply.json().has("reason"));
    }

    private @Nullable Instant deadSince() {
        JsonNode timestamp = reply.json().path("timestamp");
        return timestamp.isIntegralNumber() && timestamp.canConvertToLong()
                ? Instant.ofEpochMilli(timestamp.longValue())
                : null;
    }
}
