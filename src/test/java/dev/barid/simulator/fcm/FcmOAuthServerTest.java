package dev.barid.simulator.fcm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.FormCodec;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.spec.X509EncodedKeySpec;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A fixed test vector, of whose key only the public half is kept. */
class FcmOAuthServerTest {
    private static final Instant ISSUED = Instant.ofEpochSecond(1_700_000_000);

    private static final String GOOGLE_KEY =
            "MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAvqJWOBjXoJGINYPyqSbM2kPXDG2X3JtMY3I+iyU8RSuFt2R4G7lwZBN8Ai4os7D6svrAb/VhzvCQSgiwdiIwSWz4MEsLSEn5c5maoj4+kGH9mtu8gnv3mK/0dhvytN+CPlUFpuTB4DWwldvwbhYN+3IhFquF43hWKei9oZezywtXimS/YhG5DhzBEQ8rrPUoOaHaosY6YHkOsJ+DoJSe7i5/R0NjiWa3znehc0M2ulV3jIw3SWTBVfNLudOycOp2oLh06UhutG2cXv8lJ1iRVhCtPLcNNgkTNBdPE52zMXbojO8xdVx6M2rkuch6Z6ycbhEsDMPoA8OqdB+Kc+ejmwIDAQAB";
    private static final String ASSERTION = encode("{'alg':'RS256','kid':'k1','typ':'JWT'}") + "."
            + encode(
                    "{'aud':'https://oauth2.googleapis.com/token','exp':1700003600,'iat':1700000000,'iss':'hub@demo.iam.gserviceaccount.com','scope':'https://www.googleapis.com/auth/firebase.messaging'}")
            + ".IK4Jo9fjqSqyX-rjRIuvZIjGGL0ZiwnRFt_qUkSBKuyViaqQCpZpQNNby5CtKcDdYPUHug6fxHOM_YvMuoDakQRFPVQlTczSvPczK4A0A-A-ss4hICMbsXU1AXEF2ALSLdtwD15eb-wq7shTDg-dCKSYtAsG3OHMaYQ1iJuOuG3ytVKv_yL5CZyfZakjsEb95fqJJXazlcBbFORq51BAlpdqSx2glb72nLhGJTAKV1NuLOVJrrH9dLKaPkoLSVIb4IF1bzVgMQ86TxQUkSmHvjP3UFrAksklFg3T5GATW_QhNd2PTToMJJbBebwn_P9rlgv5HvXNBu1_fjcv8njzMA";

    private final FcmOAuthServer google =
            new FcmOAuthServer(FcmOAuthServerTest::publicKey, "hub@demo.iam.gserviceaccount.com", "k1");

    @Test
    void googleTradesAnAssertionForATokenThatLastsAnHour() {
        String token = "Bearer " + grant(ASSERTION, ISSUED).path("access_token").asString();

        assertThat(google.accepts(token, ISSUED.plusSeconds(3_599))).isTrue();
        assertThat(google.accepts(token, ISSUED.plusSeconds(3_600))).isFalse();
        assertThat(google.accepts("Bearer guessed", ISSUED)).isFalse();
    }

    @Test
    void googleRefusesAnAssertionThatIsAlteredEarlyOrLate() {
        assertThat(List.of(
                        grant(ASSERTION.replace(".IK4J", ".IK4K"), ISSUED),
                        grant(ASSERTION, ISSUED.minusSeconds(600)),
                        grant(ASSERTION, ISSUED.plusSeconds(3_600))))
                .extracting(reply -> reply.path("error").asString())
                .containsOnly("invalid_grant");
    }

    private JsonNode grant(String assertion, Instant now) {
        String form = FormCodec.encode(
                Map.of("grant_type", "urn:ietf:params:oauth:grant-type:jwt-bearer", "assertion", assertion));
        return AnyJson.parse(google.grant(form, now).body());
    }

    private static String encode(String json) {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(json.replace('\'', '"').getBytes(UTF_8));
    }

    private static PublicKey publicKey() {
        try {
            return KeyFactory.getInstance("RSA")
                    .generatePublic(new X509EncodedKeySpec(Base64.getDecoder().decode(GOOGLE_KEY)));
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
