package dev.barid.provider.vonage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Secret;
import dev.barid.provider.spi.WebhookFormat.Signature;
import dev.barid.provider.spi.WebhookRequest;
import dev.barid.provider.support.ErrorCodes;
import java.net.http.HttpHeaders;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.codec.digest.HmacUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VonageSignatureTest {
    private static final String SECRET = "test-signature-secret-0123456789ab";
    private static final String BODY =
            "{\"message_uuid\":\"aaaaaaaa-bbbb-4ccc-8ddd-0123456789ab\",\"status\":\"delivered\",\"client_ref\":\"a1\"}";
    private static final String TOKEN = "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9"
            + ".eyJpYXQiOjE3MDAwMDAwMDAsImp0aSI6ImoxIiwiaXNzIjoiVm9uYWdlIiwicGF5bG9hZF9oYXNoIjoiOTk5NjU4ZmY2Nzk0ZmM5NTVk"
            + "NWI3NmM0MzA1MTc3YjdjYjgzOTA2OWUxNDIyNTRhZGY5ZDhhNGFiYzEyYWZhYSIsImFwaV9rZXkiOiJhYmNkMTIzNCJ9"
            + ".q1dcSCTikghRTKuR24beuFlaRrs5Jx3_E9_v4pAjxAM";
    /** Long enough for HS512, so that only the pinned algorithm can refuse such a token. */
    private static final String LONG_SECRET = SECRET.repeat(2);

    private static final String HASH_CLAIM = "{\"payload_hash\":\"" + DigestUtils.sha256Hex(BODY) + "\"}";

    @Test
    void aKnownTokenHoldsOnlyForItsExactBodyAndItsSecret() {
        assertThat(check(SECRET, "Bearer " + TOKEN, BODY)).isEqualTo(Signature.VALID);
        assertThat(check(SECRET, "Bearer " + TOKEN, BODY + " ")).isEqualTo(Signature.INVALID);
        assertThat(check(SECRET + "c", "Bearer " + TOKEN, BODY)).isEqualTo(Signature.INVALID);
    }

    @ParameterizedTest
    @CsvSource({
        "HS256, HmacSHA256, VALID",
        "HS384, HmacSHA384, INVALID",
        "HS512, HmacSHA512, INVALID",
        "RS256, HmacSHA256, INVALID",
        "none, HmacSHA256, INVALID"
    })
    void onlyHs256Counts(String algorithm, String mac, Signature expected) {
        assertThat(check(LONG_SECRET, bearer(algorithm, mac, HASH_CLAIM), BODY)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"iss\":\"Vonage\"}", "{\"payload_hash\":null}", "{\"payload_hash\":1}", "null", "[]"})
    void aTokenWithoutTheHashVouchesForNothing(String claims) {
        assertThat(check(LONG_SECRET, bearer("HS256", "HmacSHA256", claims), BODY))
                .isEqualTo(Signature.INVALID);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Bearer", "Bearer a.b.c", "Bearer ..", "Bearer bnVsbA.e30.eA", "Basic YTpi", TOKEN})
    void whatIsNoBearerTokenIsInvalid(String authorization) {
        assertThat(check(SECRET, authorization, BODY)).isEqualTo(Signature.INVALID);
    }

    @ParameterizedTest
    @ValueSource(strings = {".", ".x", "x"})
    void nothingMayFollowTheSignature(String more) {
        assertThat(check(SECRET, "Bearer " + TOKEN + more, BODY)).isEqualTo(Signature.INVALID);
    }

    @Test
    void anUnsignedCallIsAskedToComeAgain() {
        assertThat(webhookWith(SECRET).verify(request(Map.of(), BODY))).isEqualTo(Signature.MISSING_FOR_NOW);
    }

    private static Signature check(String secret, String authorization, String body) {
        return webhookWith(secret).verify(request(Map.of("authorization", List.of(authorization)), body));
    }

    private static VonageWebhook webhookWith(String secret) {
        return new VonageWebhook(new Secret(secret), new VonageCodes(ErrorCodes.NONE));
    }

    private static WebhookRequest request(Map<String, List<String>> headers, String body) {
        return new WebhookRequest("", HttpHeaders.of(headers, (name, value) -> true), body.getBytes(UTF_8));
    }

    private static String bearer(String algorithm, String mac, String claims) {
        Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
        String signed = base64.encodeToString(("{\"alg\":\"" + algorithm + "\"}").getBytes(UTF_8)) + "."
                + base64.encodeToString(claims.getBytes(UTF_8));
        return "Bearer " + signed + "." + base64.encodeToString(new HmacUtils(mac, LONG_SECRET).hmac(signed));
    }
}
