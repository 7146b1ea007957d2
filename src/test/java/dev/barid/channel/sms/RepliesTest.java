package dev.barid.channel.sms;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Json;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.retention.erasure.ErasureProcessor;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Receiver;
import dev.barid.webhook.WebhookReceiver;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class RepliesTest extends HubTest {
    private static final String MARKETING_NUMBER = "+15005550007";
    private static final String QUESTION = "Don't stop. Können Sie um 5 kommen?";

    private final Api told = hub.as("told");

    private List<JsonNode> replies() {
        hub.settle();
        return hub.receiver.posts().stream()
                .map(Receiver.Post::json)
                .filter(event -> event.path("type").asString().equals("reply.received"))
                .map(event -> event.path("data"))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Stop.", "STOP!", "opt out", "STOP ALL", "Arrêt", "BAJA"})
    void anOptOutAsPeopleTypeItStopsTheNextCampaign(String word) {
        text("SM1", MARKETING_NUMBER, word);

        shop.sendCode("news", PHONE).await("SUPPRESSED opted_out");
    }

    @Test
    void itDoesSoThroughVonageToo() {
        hub.simulator.vonage().receiveText(hub.url().resolve("/webhooks/vonage"), PHONE, "+15005550008", "¡Baja!");

        hub.as("duo").sendCode("news", PHONE).await("SUPPRESSED opted_out");
    }

    @Test
    void aTenantsOwnWordHoldsForThatTenantAlone() {
        text("SM1", MARKETING_NUMBER, "GENUG JETZT!");

        shop.sendCode("news", PHONE).await("SUPPRESSED opted_out");
        told.sendCode("news", PHONE).await("DELIVERED");
    }

    @Test
    void aStopThatNamesABrandHoldsForThatTenantAlone() {
        text("SM1", MARKETING_NUMBER, "Stop ACME");

        shop.sendCode("news", PHONE).await("SUPPRESSED opted_out");
        told.sendCode("news", PHONE).await("DELIVERED");
    }

    @Test
    void aWordThatOnlyTheHubKnowsIsLiftedByStartOrAnOptInToSmsButNotByAnAnswerOfYes() {
        text("SM1", MARKETING_NUMBER, "BAJA");
        text("SM2", MARKETING_NUMBER, "Yes");
        shop.sendCode("news", PHONE).await("SUPPRESSED opted_out");

        text("SM3", MARKETING_NUMBER, "Start.");
        shop.sendCode("news", PHONE).await("DELIVERED");

        text("SM4", MARKETING_NUMBER, "BAJA");
        shop.sendCode("news", PHONE).await("SUPPRESSED opted_out");
        hub.clock.advance(Duration.ofSeconds(1));
        shop.given(
                "POST",
                "/v1/consents",
                "{'granted': true, 'channel': 'sms', 'phone': '%s', 'given_at': '%s'}"
                        .formatted(PHONE, hub.clock.instant()));
        shop.sendCode("news", PHONE).await("DELIVERED");
    }

    @Test
    void anotherReplyGoesOnceToTheTenantAndRaisesNoAlert() {
        told.sendCode("news", PHONE).await("DELIVERED");

        text("SM1", MARKETING_NUMBER, QUESTION);
        text("SM1", MARKETING_NUMBER, QUESTION);
        hub.advance(Duration.ofMinutes(1));
        hub.bean(WebhookReceiver.class).retryUnmatched();

        assertThat(replies())
                .singleElement()
                .satisfies(reply -> assertThat(List.of("from", "to", "text", "provider_message_id"))
                        .map(key -> reply.path(key).asString())
                        .containsExactly(PHONE, MARKETING_NUMBER, QUESTION, "SM1"));
        assertThat(hub.alerts()).isEmpty();
        told.sendCode("news", PHONE).await("DELIVERED");
    }

    @Test
    void aTenantDoesNotReadRepliesToAnotherThatSharesItsNumber() {
        text("SM1", MARKETING_NUMBER, "Who is this?");
        told.sendCode("news", PHONE).await("DELIVERED");
        hub.clock.advance(Duration.ofSeconds(1));
        shop.sendCode("news", PHONE).await("DELIVERED");

        text("SM2", MARKETING_NUMBER, QUESTION);

        assertThat(replies()).isEmpty();
    }

    @Test
    void norRepliesToAMessageOfTheOthersThatIsInDoubtAndAwaitsItsRetry() {
        told.sendCode("plain", PHONE).await("DELIVERED");
        hub.clock.advance(Duration.ofSeconds(1));
        twilio.setFaults(Faults.NONE.withServerError(504));
        shop.sendCode("risky", PHONE).await("PLANNED no_answer");

        text("SM1", twilio.calls().get(0).from(), QUESTION);

        assertThat(replies()).isEmpty();
    }

    @Test
    void aKeywordThatWasStoredWithoutItsTextStillOpens() {
        String stored = """
                {"@type": "Keyword", "identity": "SM1", "address": "+447400123456", "senders": [], "opt_out": true, "raw": ""}""";

        assertThat(Json.MAPPER.readValue(stored, ProviderEvent.class))
                .isEqualTo(new ProviderEvent.InboundText("SM1", PHONE, List.of(), "", true, ""));
    }

    @Test
    void aReplyThatWaitsIsEncryptedAndAnErasureRemovesIt() {
        told.sendCode("news", PHONE).await("DELIVERED");
        hub.settle();
        hub.receiver.answerWith(429, 600);
        text("SM1", MARKETING_NUMBER, QUESTION);
        eventually(() -> assertThat(hub.countCallbacks("data::json ->> 'reason' = 'http_429'"))
                .isOne());
        assertThat(hub.countCallbacks(
                        "work::text || encode(payload, 'escape') ~ 'kommen|7400123456' OR payload IS NULL"))
                .isZero();

        String erasure = told.post("/v1/erasures", "{'phone': '" + PHONE + "'}").at("/erasure_id");
        eventually(() -> {
            hub.bean(ErasureProcessor.class).advance();
            assertThat(told.get("/v1/erasures/" + erasure).at("/state")).isEqualTo("DONE");
        });

        assertThat(hub.countCallbacks("true")).isZero();
        assertThat(hub.count("unmatched_event")).isZero();
    }
}
