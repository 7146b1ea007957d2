package dev.barid.simulator.twilio;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.simulator.core.http.FormCodec;
import dev.barid.simulator.core.message.IncomingSms;
import dev.barid.simulator.core.message.SegmentCounter;
import dev.barid.simulator.core.receipt.WebhookPost;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/** Twilio's signed calls to a customer: the status callbacks of a message, and inbound texts. */
final class TwilioWebhooks {
    private static final DateTimeFormatter CARRIER_TIME =
            DateTimeFormatter.ofPattern("yyMMddHHmm", Locale.ROOT).withZone(ZoneOffset.UTC);

    private TwilioWebhooks() {}

    static List<WebhookPost> statusCallbacks(TwilioMessage message) {
        TwilioCallbackUrl callback = TwilioCallbackUrl.parse(message.request.statusCallback());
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
        fields.put("SmsSid", message.sid);
        fields.put("SmsStatus", status);
        fields.put("MessageStatus", status);
        fields.put("To", message.request.to());
        fields.put("MessageSid", message.sid);
        fields.put("AccountSid", TwilioSimulator.ACCOUNT_SID);
        fields.put("From", message.sender());
        fields.put("ApiVersion", TwilioSimulator.API_VERSION);
        if (!message.request.serviceSid().isEmpty()) {
            fields.put("MessagingServiceSid", message.request.serviceSid());
        }
        if (message.errorCode != null && !status.equals("sent")) {
            fields.put("ErrorCode", String.valueOf(message.errorCode));
        }
        if (status.equals("delivered") || status.equals("undelivered")) {
            fields.put("RawDlrDoneDate", CARRIER_TIME.format(message.createdAt));
        }
        return fields;
    }

    static WebhookPost inbound(IncomingSms text) {
        String sid = "SM" + UUID.randomUUID().toString().replace("-", "");
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put("MessageSid", sid);
        fields.put("SmsSid", sid);
        fields.put("AccountSid", TwilioSimulator.ACCOUNT_SID);
        fields.put("SmsStatus", "received");
        fields.put("From", text.from());
        fields.put("To", text.to());
        fields.put("Body", text.text());
        fields.put("NumSegments", String.valueOf(SegmentCounter.count(text.text())));
        fields.put("NumMedia", "0");
        fields.put("ApiVersion", TwilioSimulator.API_VERSION);
        return signed(
                Objects.requireNonNull(TwilioCallbackUrl.parse(text.webhook().toString())), fields);
    }

    private static WebhookPost signed(TwilioCallbackUrl callback, Map<String, String> fields) {
        Map<String, String> headers = new HashMap<>();
        headers.put("Content-Type", FormCodec.CONTENT_TYPE + "; charset=utf-8");
        headers.put(
                "X-Twilio-Signature",
                signatureOf(TwilioSimulator.AUTH_TOKEN, callback.url().toString(), fields));
        headers.put("I-Twilio-Idempotency-Token", UUID.randomUUID().toString());
        String userInfo = callback.userInfo();
        if (userInfo != null) {
            headers.put("Authorization", "Basic " + Base64.getEncoder().encodeToString(userInfo.getBytes(UTF_8)));
        }
        return new WebhookPost(callback.url(), headers, FormCodec.encode(fields), callback.retries());
    }

    /** An HMAC of the URL and then the form's fields, sorted by name. */
    static String signatureOf(String authToken, String url, Map<String, String> fields) {
        var signed = new StringBuilder(url);
        new TreeMap<>(fields).forEach((name, value) -> signed.append(name).append(value));
        return Base64.getEncoder()
                .encodeToString(new HmacUtils(HmacAlgorithms.HMAC_SHA_1, authToken).hmac(signed.toString()));
    }
}
