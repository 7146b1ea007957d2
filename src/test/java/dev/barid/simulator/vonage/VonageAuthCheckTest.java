package dev.barid.simulator.vonage;

import static dev.barid.simulator.vonage.VonageSdk.sms;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.vonage.client.VonageClient;
import dev.barid.simulator.SimulatorFixture;
import dev.barid.simulator.TestSimulator;
import dev.barid.simulator.core.message.MessageCall;
import java.io.IOException;
import java.time.Instant;
import java.util.Base64;
import java.util.UUID;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class VonageAuthCheckTest {
    private static final UUID APPLICATION = UUID.randomUUID();
    private static final String TO = SimulatorFixture.TO;
    private static RSAKey key;

    @BeforeAll
    static void makeKey() throws JOSEException {
        key = new RSAKeyGenerator(2048).generate();
    }

    @Test
    void aWrongSecretIsRefused() throws IOException {
        try (var simulator = TestSimulator.start(0, 0)) {
            var sdk = new VonageSdk(
                    simulator,
                    VonageClient.builder().apiKey(TestSimulator.VONAGE_API_KEY).apiSecret("wrong-secret-0123"));

            assertThat(sdk.refusalOf(sms(TO)).getStatusCode()).isEqualTo(401);
        }
    }

    @Test
    void theSdksTokenIsTakenOnlyOnceItsApplicationHasThatKey() throws IOException, JOSEException {
        String pem = "-----BEGIN PRIVATE KEY-----\n"
                + Base64.getEncoder().encodeToString(key.toPrivateKey().getEncoded())
                + "\n-----END PRIVATE KEY-----\n";
        try (var simulator = TestSimulator.start(0, 0)) {
            var sdk = new VonageSdk(
                    simulator, VonageClient.builder().applicationId(APPLICATION).privateKeyContents(pem));

            sdk.refusalOf(sms(TO));
            simulator.addVonageApplication(
                    APPLICATION, new RSAKeyGenerator(2048).generate().toRSAPublicKey());
            sdk.refusalOf(sms(TO));
            simulator.addVonageApplication(APPLICATION, key.toRSAPublicKey());
            sdk.send(sms(TO));

            assertThat(simulator.vonage().calls())
                    .extracting(MessageCall::status)
                    .containsExactly(401, 401, 202);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            RS256 | "jti": "j", "iat": 1000               | 1899 | true
            RS256 | "jti": "j", "iat": 1000               | 1900 | false
            RS256 | "jti": "j", "iat": 1000, "exp": 1030  | 1029 | true
            RS256 | "jti": "j", "iat": 1000, "exp": 1030  | 1030 | false
            RS256 | "jti": "j", "iat": 1000, "exp": 1029  | 1000 | false
            RS256 | "jti": "j", "iat": 1000, "exp": 87400 | 1000 | true
            RS256 | "jti": "j", "iat": 1000, "exp": 87401 | 1000 | false
            RS256 | "jti": "j"                            | 1000 | false
            RS256 | "iat": 1000                           | 1000 | false
            RS512 | "jti": "j", "iat": 1000               | 1000 | false
            """)
    void aTokenIsRs256HasItsClaimsAndLivesFromHalfAMinuteToADay(
            String algorithm, String claims, long now, boolean accepted) throws JOSEException {
        var login = new VonageAuthCheck();
        login.addApplication(APPLICATION, key.toRSAPublicKey());
        var token = new JWSObject(
                new JWSHeader(JWSAlgorithm.parse(algorithm)),
                new Payload("{\"application_id\": \"" + APPLICATION + "\", " + claims + "}"));
        token.sign(new RSASSASigner(key));

        assertThat(login.accepts("Bearer " + token.serialize(), Instant.ofEpochSecond(now)))
                .isEqualTo(accepted);
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {"", "Bearer ", "Bearer a.b.c", "Bearer bnVsbA.e30.eA", "Basic"})
    void whatIsNoLoginIsRefused(String authorization) {
        assertThat(new VonageAuthCheck().accepts(authorization, Instant.EPOCH)).isFalse();
    }
}
