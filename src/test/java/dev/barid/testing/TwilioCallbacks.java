package dev.barid.testing;

import static java.util.stream.Collectors.joining;

import dev.barid.provider.support.UrlEncodedForm;
import dev.barid.simulator.TestSimulator;
import dev.barid.simulator.core.message.MessageCall;
import java.net.URI;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/** Posts receipts as Twilio would, for the orders and statuses that a test chooses. */
public final class TwilioCallbacks {
    private TwilioCallbacks() {}

    @com.google.errorprone.annotations.CanIgnoreReturnValue
    public static Api.Answer report(MessageCall call, String status) {
        return post(urlOf(call), Map.of("MessageSid", call.messageId(), "MessageStatus", status, "To", call.to()));
    }

    public static URI urlOf(MessageCall call) {
        return URI.create(call.fields().get("StatusCallback").replaceFirst("#.*", ""));
    }

    @com.google.errorprone.annotations.CanIgnoreReturnValue
    public static Api.Answer post(URI url, Map<String, String> fields) {
        return post(url, fields, TestSimulator.TWILIO_AUTH_TOKEN);
    }

    public static Api.Answer post(URI url, Map<String, String> fields, String token) {
        String origin = "http://" + url.getAuthority();
        return new Api(URI.create(origin), "")
                .postExactly(
                        url.toString().substring(origin.length()),
                        UrlEncodedForm.encode(fields),
                        "X-Twilio-Signature",
                        signatureOf(url, fields, token),
                        "Content-Type",
                        UrlEncodedForm.CONTENT_TYPE);
    }

    public static String signatureOf(URI url, Map<String, String> fields, String token) {
        String signed = url
                + new TreeMap<>(fields)
                        .entrySet().stream()
                                .map(field -> field.getKey() + field.getValue())
                                .collect(joining());
        return Base64.getEncoder().encodeToString(new HmacUtils(HmacAlgorithms.HMAC_SHA_1, token).hmac(signed));
    }
}
