package dev.barid.simulator.apns;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.spec.X509EncodedKeySpec;
import java.time.Instant;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fixed test vectors, of whose key only the public half is kept. */
class ApnsAuthCheckTest {
    private static final Instant ISSUED = Instant.ofEpochSecond(1_700_000_000);

    private static final String APPLE_KEY =
            "MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEUVw9brnjlrkE0/7Kf1T9zQzB6Ze/N13KUVrQpsO0A19FNr46UPMY+/mlR1kCoiFQK+8NV+CMU7LMClbxfZ+TVA==";
    private static final String APPLE_INPUT =
            "bearer eyJhbGciOiJFUzI1NiIsImtpZCI6IktFWUlEMTIzNDUifQ.eyJpc3MiOiJURUFNSUQxMjM0IiwiaWF0IjoxNzAwMDAwMDAwfQ.";
    private static final String RAW =
            APPLE_INPUT + "rAvi7LTgu4NHftOBzK1f3jZ7BMdTGlIde6ZTqj7NU3o_XWpbaHg0o3cQ-pk23Zrlgp8Qrq7AL2JS7snSZhAHVQ";
    private static final String DER = APPLE_INPUT
            + "MEUCIQCsC-LstOC7g0d-04HMrV_eNnsEx1MaUh17plOqPs1TegIgP11qW2h4NKN3EPqZNt2a5YKfEK6uwC9iUu7J0mYQB1U";

    private final ApnsAuthCheck apple = new ApnsAuthCheck(ApnsAuthCheckTest::publicKey);

    @ParameterizedTest
    @ValueSource(strings = {RAW, DER})
    void appleTakesEitherEncodingOfASignatureForAnHour(String token) {
        assertThat(apple.validate(token, 1, ISSUED.plusSeconds(3_600))).isEmpty();
        assertThat(apple.validate(token, 1, ISSUED.plusSeconds(3_601))).contains("ExpiredProviderToken");
    }

    @Test
    void appleRefusesAMissingOrAlteredToken() {
        assertThat(apple.validate(null, 1, ISSUED)).contains("MissingProviderToken");
        assertThat(apple.validate(RAW.replace(".rAvi", ".rAvj"), 1, ISSUED)).contains("InvalidProviderToken");
        assertThat(apple.validate("bearer a.b.c", 1, ISSUED)).contains("InvalidProviderToken");
    }

    @Test
    void aConnectionMayChangeItsTokenOnlyAfterTwentyMinutes() {
        assertThat(apple.validate(RAW, 1, ISSUED)).isEmpty();

        assertThat(apple.validate(DER, 1, ISSUED.plusSeconds(1_199))).contains("TooManyProviderTokenUpdates");
        assertThat(apple.validate(DER, 2, ISSUED.plusSeconds(1_199))).isEmpty();
        assertThat(apple.validate(DER, 1, ISSUED.plusSeconds(1_200))).isEmpty();
    }

    private static PublicKey publicKey() {
        try {
            return KeyFactory.getInstance("EC")
                    .generatePublic(new X509EncodedKeySpec(Base64.getDecoder().decode(APPLE_KEY)));
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
