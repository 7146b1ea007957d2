package dev.barid.provider.apns;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.infra.Json;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** @param json missing when the body is empty or something else */
record ApnsReply(int status, @Nullable String id, JsonNode json) {
    /** One word, so that nothing else that a proxy may put there becomes a code. */
    private static final Pattern REASON = Pattern.compile("[A-Za-z]{1,40}");

    static ApnsReply of(HttpResponse head, byte @Nullable [] body) {
        Header id = head.getFirstHeader("apns-id");
        return new ApnsReply(
                head.getCode(),
                id == null ? null : id.getValue(),
                Json.parseLeniently(body == null ? "" : new String(body, UTF_8)));
    }

    String reason() {
        String reason = json.path("reason").stringValue("");
        return REASON.matcher(reason).matches() ? reason : "http_" + status;
    }

    /** Apple asks for a new connection after these replies, and a refused token can leave a connection stuck. */
    boolean spoilsConnection() {
        return status == 403 || status == 503 || reason().equals("IdleTimeout");
    }

    /** Every 410 from Apple means a dead token, whatever its reason. A 410 with no reason may be a proxy's. */
    CallOutcome outcomeByStatus() {
        if (status == 410 && json.has("reason")) {
            return new CallOutcome.Refused(Refusal.INVALID_ADDRESS, reason(), deadSince());
        }
        var reply = new HttpReply(status, "", Duration.ZERO, header -> Optional.empty());
        return reply.outcomeOfSend(reason(), Optional.empty(), json.has("reason"));
    }

    private @Nullable Instant deadSince() {
        JsonNode timestamp = json.path("timestamp");
        return timestamp.isIntegralNumber() && timestamp.canConvertToLong()
                ? Instant.ofEpochMilli(timestamp.longValue())
                : null;
    }
}
