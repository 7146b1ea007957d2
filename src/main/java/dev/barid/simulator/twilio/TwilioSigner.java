package dev.barid.simulator.twilio;

import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/** The value of {@code X-Twilio-Signature}: an HMAC of the URL and then the form's fields, sorted by name. */
final class TwilioSigner {
    private TwilioSigner() {}

    static String of(String authToken, String url, Map<String, String> fields) {
        var signed = new StringBuilder(url);
        new TreeMap<>(fields).forEach((name, value) -> signed.append(name).append(value));
        return Base64.getEncoder()
                .encodeToString(new HmacUtils(HmacAlgorithms.HMAC_SHA_1, authToken).hmac(signed.toString()));
    }
}
