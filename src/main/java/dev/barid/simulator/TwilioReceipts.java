package dev.barid.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;

/** The signed status callbacks of a message. */
final class TwilioReceipts {
    private static final DateTimeFormatter CARRIER_TIME =
            DateTimeFormatter.ofPattern("yyMMddHHmm", Locale.ROOT).withZone(ZoneOffset.UTC);

    private TwilioReceipts() {}

    static List<Receipt> of(TwilioMessage message) {
        TwilioCallback callback = TwilioCallback.parse(message.request().statusCallback());
        if (callback == null) {
            return List.of();
        }
        List<String> statuses = switch (message.finalStatus()) {
            case "sent" -> List.of();
            case "failed" -> List.of("failed");
            default -> List.of("sent", message.finalStatus());
        };
        return statuses.stream()
                .map(status -> signed(callback, fields(message, status)))
                .toList();
    }

    private static Map<String, String> fields(TwilioMessage message, String status) {
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put("SmsSid", message.sid());
        fields.put("SmsStatus", status);
        fields.put("MessageStatus", status);
        fields.put("To", message.request().to());
        fields.put("MessageSid", message.sid());
        fields.put("AccountSid", Simulator.TWILIO_ACCOUNT_SID);
        fields.put("From", message.sender());
        fields.put("ApiVersion", TwilioProvider.API_VERSION);
        if (!message.request().serviceSid().isEmpty()) {
            fields.put("MessagingServiceSid", message.request().serviceSid());
        }
        if (message.errorCode() != null && !status.equals("sent")) {
            fields.put("ErrorCode", String.valueOf(message.errorCode()));
        }
        if (status.equals("delivered") || status.equals("undelivered")) {
            fields.put("RawDlrDoneDate", CARRIER_TIME.format(message.createdAt()));
        }
        return fields;
    }

    static Receipt signed(TwilioCallback callback, Map<String, String> fields) {
        Map<String, String> headers = new HashMap<>();
        headers.put("Content-Type", Form.CONTENT_TYPE + "; charset=utf-8");
        headers.put(
                "X-Twilio-Signature",
                TwilioSignature.of(Simulator.TWILIO_AUTH_TOKEN, callback.url().toString(), fields));
        headers.put("I-Twilio-Idempotency-Token", UUID.randomUUID().toString());
        String userInfo = callback.userInfo();
        if (userInfo != null) {
            headers.put("Authorization", "Basic " + Base64.getEncoder().encodeToString(userInfo.getBytes(UTF_8)));
        }
        return new Receipt(callback.url(), headers, Form.encode(fields), callback.retries());
    }
}
