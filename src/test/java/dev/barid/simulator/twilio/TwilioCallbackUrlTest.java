package dev.barid.simulator.twilio;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.http.LoopbackOnly;
import dev.barid.simulator.core.receipt.WebhookRetries;
import dev.barid.simulator.core.receipt.WebhookRetries.Failure;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules for callback URLs, on their text alone: nothing here opens a socket. */
class TwilioCallbackUrlTest {
    @ParameterizedTest
    @CsvSource({
        "https://hub.example.com/cb/twilio?attempt=a1, om3Fqbgc1stsbs2YugrjFbRhuDw=",
        "https://hub.example.com:443/cb/twilio?attempt=a1, VF+VKabZr/GFb5buQnM/dYyJkwc="
    })
    void signaturesMatchTheKnownVectors(String url, String signature) {
        var fields = Map.of(
                "MessageSid", "SM0123456789abcdef0123456789abcdef", "MessageStatus", "delivered", "To", "+15555550123");

        assertThat(TwilioWebhooks.signatureOf("test-auth-token", url, fields)).isEqualTo(signature);
    }

    @Test
    void byDefaultThereIsOneRetryAndOnlyForAFailedConnection() {
        WebhookRetries retries =
                TwilioCallbackUrl.parse("https://hub.example.com/cb").retries();

        assertThat(retries.count()).isEqualTo(1);
        assertThat(retries.on()).containsExactly(Failure.NO_CONNECTION);
    }

    @Test
    void theFragmentSetsRetriesWithinTwiliosLimits() {
        WebhookRetries retries = TwilioCallbackUrl.parse("https://hub.example.com/cb#rc=9&rp=rt,5xx&rt=200&tt=99000")
                .retries();

        assertThat(retries)
                .isEqualTo(new WebhookRetries(
                        5,
                        Set.of(Failure.NO_ANSWER, Failure.SERVER_ERROR),
                        Duration.ofMillis(200),
                        Duration.ofSeconds(15)));
    }

    @ParameterizedTest
    @CsvSource({
        "https://my-hub.example.com/cb,",
        "https://my_hub.example.com/cb, 21609",
        "ftp://hub.example.com/cb, 21609"
    })
    void aCallbackNeedsHttpAndAHostWithoutUnderscores(String url, Integer invalid) {
        var request =
                new TwilioRequest(Map.of("To", "+15555550123", "From", "Barid", "Body", "hi", "StatusCallback", url));

        TwilioError error = request.validate();

        assertThat(error == null ? null : error.code).isEqualTo(invalid);
    }

    @ParameterizedTest
    @CsvSource({
        "http://127.0.0.1:8080/cb, true",
        "http://localhost/cb, true",
        "http://[::1]/cb, true",
        "https://hub.example.com/cb, false",
        "http://127.0.0.1.example.com/cb, false",
        "http://localhost@hub.example.com/cb, false"
    })
    void onlyALoopbackCallbackIsCalled(URI url, boolean called) {
        assertThat(LoopbackOnly.isTargetOf(url)).isEqualTo(called);
    }
}
