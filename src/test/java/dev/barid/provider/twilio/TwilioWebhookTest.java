package dev.barid.provider.twilio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Secret;
import dev.barid.provider.contract.WebhookFixtures;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.WebhookRequest;
import dev.barid.testing.Mutations;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TwilioWebhookTest {
    private static final String RECEIPT =
            "MessageSid=SM0123456789abcdef0123456789abcdef&MessageStatus=delivered&To=%2B15555550123";
    private static final String JSON_QUERY =
            "bodySHA256=015abd7f5cc57a2dd94b7590f04ad8084273905ee33ec5cebeae62276a97f862";

    private final TwilioWebhook webhook = new TwilioWebhook(
            new TwilioProvider.Settings(
                    URI.create("http://127.0.0.1"), "AC", new Secret("test-auth-token"), TwilioCodes.ERRORS),
            URI.create("https://hub.example.com/cb/twilio"));

    private static WebhookRequest request(String query, String body, String signature) {
        return new WebhookRequest(
                query,
                HttpHeaders.of(Map.of("x-twilio-signature", List.of(signature)), (name, value) -> true),
                body.getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(strings = {"om3Fqbgc1stsbs2YugrjFbRhuDw=", "VF+VKabZr/GFb5buQnM/dYyJkwc="})
    void aSignatureHoldsWithOrWithoutThePortAndCoversTheQuery(String signature) {
        assertThat(webhook.verify(request("attempt=a1", RECEIPT, signature))).isEqualTo(WebhookFormat.Signature.VALID);
        assertThat(webhook.verify(request("attempt=a2", RECEIPT, signature)))
                .isEqualTo(WebhookFormat.Signature.INVALID);
        assertThat(webhook.verify(request("attempt=a1", RECEIPT + "&Added=", signature)))
                .isEqualTo(WebhookFormat.Signature.INVALID);
    }

    @Test
    void aJsonBodyIsSignedThroughItsHash() {
        assertThat(webhook.verify(request(JSON_QUERY, "{\"a\":1}", "TfJK4qeguINvgYhYQfFeuhWabkA=")))
                .isEqualTo(WebhookFormat.Signature.VALID);
        assertThat(webhook.verify(request(JSON_QUERY, "{\"a\":2}", "TfJK4qeguINvgYhYQfFeuhWabkA=")))
                .isEqualTo(WebhookFormat.Signature.INVALID);
    }

    @ParameterizedTest
    @CsvSource({
        "Body=stop, stop,",
        "Body=ja&OptOutType=START, ja, false",
        "Body=arret&OptOutType=STOP, arret, true",
        "Body=info&OptOutType=HELP, info,"
    })
    void aTextComesWithWhatTwilioTookItFor(String fields, String text, Boolean optOut) {
        assertThat(webhook.read(request(
                        "", "MessageSid=SM1&SmsStatus=received&From=%2B447400123456&To=%2B15005550006&" + fields, "")))
                .singleElement()
                .hasFieldOrPropertyWithValue("text", text)
                .hasFieldOrPropertyWithValue("optOut", optOut)
                .hasFieldOrPropertyWithValue("address", "+447400123456");
    }

    @ParameterizedTest
    @ValueSource(strings = {"MessageSid=SM1&SmsStatus=received&Body=stop", "", "{\"a\":1}"})
    void anythingElseIsKeptAsItCame(String body) {
        assertThat(webhook.read(request("", body, ""))).containsExactly(new ProviderEvent.Other(body));
    }

    @Property(tries = 2_000, seed = "1")
    void whateverTheFormHoldsIsReadIntoSomethingStorable(@ForAll Random random) {
        String body = Mutations.of(random, RECEIPT, "MessageSid=SM1&MessageStatus=failed&ErrorCode=30003");

        assertThat(webhook.read(request(Mutations.of(random, "attempt=a1"), body, "")))
                .singleElement()
                .satisfies(WebhookFixtures::assertPlainWords);
    }

    @Test
    void anIdThatCannotBeStoredMakesNoReceipt() {
        String body = "MessageSid=SM%001&MessageStatus=delivered";

        assertThat(webhook.read(request("", body, ""))).containsExactly(new ProviderEvent.Other(body));
    }
}
