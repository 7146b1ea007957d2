package dev.barid.simulator.twilio;

import dev.barid.simulator.core.http.FormCodec;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.core.message.SimulatedMessageRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** The form of a request to create a message, and Twilio's rules for it. An absent field reads as empty. */
record TwilioRequest(Map<String, String> fields) implements SimulatedMessageRequest {
    private static final Pattern E164 = Pattern.compile("\\+[1-9]\\d{6,14}");
    private static final Pattern SHORT_CODE_OR_NAME =
            Pattern.compile("\\d{3,8}|(?=.*[A-Za-z])[A-Za-z0-9][A-Za-z0-9 +_&-]{0,10}");
    private static final Pattern SERVICE_SID = Pattern.compile("MG[0-9a-fA-F]{32}");
    private static final int MAX_BODY_LENGTH = 1600;
    private static final int MAX_VALIDITY_SECONDS = 36_000;

    /** A body that is not a well-formed form has no fields, and so is refused for its missing {@code To}. */
    static TwilioRequest read(@Nullable String contentType, String body) {
        boolean isForm =
                contentType != null && contentType.split(";", 2)[0].strip().equalsIgnoreCase(FormCodec.CONTENT_TYPE);
        try {
            return new TwilioRequest(isForm ? FormCodec.decode(body) : Map.of());
        } catch (IllegalArgumentException brokenEscape) {
            return new TwilioRequest(Map.of());
        }
    }

    @Override
    public String to() {
        return fields.getOrDefault("To", "");
    }

    String from() {
        return fields.getOrDefault("From", "");
    }

    String serviceSid() {
        return fields.getOrDefault("MessagingServiceSid", "");
    }

    /** The number, short code or name, or else the Messaging Service. */
    String sender() {
        return from().isEmpty() ? serviceSid() : from();
    }

    Duration validity() {
        return Duration.ofSeconds(NumberUtils.toInt(fields.get("ValidityPeriod"), MAX_VALIDITY_SECONDS));
    }

    String body() {
        return fields.getOrDefault("Body", "");
    }

    String statusCallback() {
        return fields.getOrDefault("StatusCallback", "");
    }

    /** The error for the first rule that the request breaks. */
    @Nullable
    TwilioError validate() {
        if (to().isEmpty()) {
            return TwilioError.NO_TO;
        }
        if (!E164.matcher(to()).matches()) {
            return TwilioError.BAD_TO;
        }
        if (from().isEmpty() && serviceSid().isEmpty()) {
            return TwilioError.NO_FROM;
        }
        if (!from().isEmpty() && !isSender(from())) {
            return TwilioError.BAD_FROM;
        }
        if (!serviceSid().isEmpty() && !SERVICE_SID.matcher(serviceSid()).matches()) {
            return TwilioError.NO_SUCH_SERVICE;
        }
        if (to().equals(from())) {
            return TwilioError.TO_EQUALS_FROM;
        }
        if (body().isEmpty()) {
            return TwilioError.NO_BODY;
        }
        if (body().codePointCount(0, body().length()) > MAX_BODY_LENGTH) {
            return TwilioError.BODY_TOO_LONG;
        }
        if (!statusCallback().isEmpty() && TwilioCallbackUrl.parse(statusCallback()) == null) {
            return TwilioError.BAD_CALLBACK;
        }
        String validity = fields.get("ValidityPeriod");
        return validity == null || isValidityPeriod(validity) ? null : TwilioError.BAD_PARAMETER;
    }

    @Override
    public MessageCall asCall(Instant at, int status, @Nullable String id) {
        return new MessageCall(at, sender(), to(), null, body(), null, fields, status, id != null, id);
    }

    private static boolean isSender(String from) {
        return E164.matcher(from).matches() || SHORT_CODE_OR_NAME.matcher(from).matches();
    }

    private static boolean isValidityPeriod(String text) {
        int seconds = NumberUtils.toInt(text, 0);
        return seconds >= 1 && seconds <= MAX_VALIDITY_SECONDS;
    }
}
