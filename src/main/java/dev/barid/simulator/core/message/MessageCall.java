package dev.barid.simulator.core.message;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One send request as the provider saw it, and an entry of {@code GET calls}. A part that the request lacked is empty.
 *
 * @param at when the request arrived, by the simulator's clock
 * @param to a well-formed phone number has its plus here, however the provider spells it
 * @param fields Twilio: the form fields. Vonage: the JSON fields as sent, nested ones as {@code sms.encoding_type}.
 *     SMTP: the decoded headers, found in any letter case, and {@code envelope-from}
 * @param status the HTTP status or SMTP reply code of the answer; 0 when the caller gets none
 * @param accepted whether the provider took the message, whether or not it said so
 * @param messageId of an accepted message: Twilio's SID, Vonage's UUID, or the mail's {@code Message-ID}
 */
public record MessageCall(
        Instant at,
        String from,
        String to,
        @Nullable String subject,
        String text,
        @Nullable String html,
        Map<String, String> fields,
        int status,
        boolean accepted,
        @JsonProperty("message_id") @Nullable String messageId) {
    public MessageCall {
        fields = Collections.unmodifiableMap(fields);
    }
}
