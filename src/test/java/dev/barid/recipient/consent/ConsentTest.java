package dev.barid.recipient.consent;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Json;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ConsentTest extends HubTest {
    @BeforeEach
    void addUser() {
        shop.given("PUT", "/v1/users/u1", withEmail(PHONE));
    }

    private void prefer(String optOuts) {
        shop.given("PUT", "/v1/users/u1/preferences", "{'opt_outs': [" + optOuts + "]}");
    }

    private void record(boolean granted, String fields) {
        hub.clock.advance(Duration.ofSeconds(1));
        shop.given(
                "POST",
                "/v1/consents",
                "{'granted': %s, 'given_at': '%s', %s}".formatted(granted, hub.clock.instant(), fields));
    }

    @Test
    void aPreferenceHoldsForItsChannelAndTypeUntilItIsTakenBack() {
        prefer("{'channel': 'sms', 'notification_type': 'news'}, {'channel': 'email'}");

        assertThat(shop.get("/v1/users/u1/preferences").json().path("opt_outs"))
                .isEqualTo(Json.MAPPER.readTree(
                        "[{\"channel\": \"sms\", \"notification_type\": \"news\"}, {\"channel\": \"email\"}]"));
        shop.sendCode("news", "'u1'").await("SUPPRESSED opted_out");
        shop.sendCode("letter", "'u1'").await("SUPPRESSED opted_out");
        shop.sendCode("plain", "'u1'").await("DELIVERED");

        prefer("{'channel': 'email'}");

        shop.sendCode("news", "'u1'").await("DELIVERED");
        shop.sendCode("letter", "'u1'").await("SUPPRESSED opted_out");
    }

    @Test
    void anOptOutOfEverythingLeavesOnlyExemptTypesAndMakesNoFallback() {
        prefer("{}");

        shop.sendCode("chain", "'u1'").await("SUPPRESSED opted_out");
        shop.sendCode("auth.otp", "'u1'").await("DELIVERED");
        hub.as("other")
                .sendCode("news", "{'user_id': 'u1', 'phone': '" + PHONE + "'}")
                .await("DELIVERED");
    }

    @Test
    void aMisspeltTypeIsRefusedAsItWouldStopNothing() {
        assertThat(shop.put("/v1/users/u1/preferences", "{'opt_outs': [{'notification_type': 'nws'}]}")
                        .errors())
                .containsExactly("opt_outs[0].notification_type: is not a type that this tenant sends");
    }

    @Test
    void neitherPreferencesNorAProfileNorAnOptInClearsAStop() {
        text("SM1", "+15005550007", "STOP");

        prefer("");
        shop.given("PUT", "/v1/users/u1", withEmail(PHONE));
        record(true, "'phone': '" + PHONE + "', 'channel': 'sms'");

        shop.sendCode("news", "'u1'").await("SUPPRESSED opted_out");
        assertThat(shop.get("/v1/users/u1/preferences").at("/other_opt_outs/0/via"))
                .isEqualTo("recipient");
    }

    @Test
    void aUsersOptOutHoldsForTheBareAddressButNotForAnotherUserWhoSharesIt() {
        prefer("{'notification_type': 'news'}");
        shop.given("PUT", "/v1/users/partner", "{'phone': '" + PHONE + "'}");

        shop.sendCode("news", PHONE).await("SUPPRESSED opted_out");
        shop.sendCode("news", "{'user_id': 'crm-17', 'phone': '" + PHONE + "'}").await("SUPPRESSED opted_out");
        shop.sendCode("news", "{'user_id': 'u1', 'phone': '+447400999999'}").await("SUPPRESSED opted_out");
        shop.sendCode("news", "'partner'").await("DELIVERED");
    }

    @Test
    void anOptInTypeNeedsAnOptInAndWithdrawingAnOptOutIsNone() {
        prefer("{'notification_type': 'club'}");
        prefer("");
        shop.sendCode("club", "'u1'").await("SUPPRESSED not_opted_in");

        record(true, "'user_id': 'u1', 'notification_type': 'club', 'source': 'checkout'");
        shop.sendCode("club", "'u1'").await("DELIVERED");
        shop.sendCode("club", PHONE).await("DELIVERED");

        record(false, "'phone': '07400 123456'");
        shop.sendCode("club", "'u1'").await("SUPPRESSED opted_out");
    }

    @Test
    void anOptInOverridesOnlyAnEarlierOptOutWhoseTypeItNames() {
        Instant before = hub.clock.instant();
        record(false, "'email': '" + EMAIL + "', 'notification_type': 'letter'");

        shop.given(
                "POST",
                "/v1/consents",
                "{'granted': true, 'user_id': 'u1', 'notification_type': 'letter', 'given_at': '" + before + "'}");
        record(true, "'user_id': 'u1'");
        shop.sendCode("letter", "'u1'").await("SUPPRESSED opted_out");

        record(true, "'user_id': 'u1', 'notification_type': 'letter'");
        shop.sendCode("letter", "'u1'").await("PROVIDER_ACCEPTED");
        assertThat(shop.post("/v1/consents", "{'granted': true, 'user_id': 'u1'}")
                        .errors())
                .singleElement()
                .asString()
                .startsWith("given_at: is required for a yes");
    }

    @Test
    void preferencesShowWhatIsSentDespiteThemAndPuttingThemBackKeepsThat() {
        prefer("{'channel': 'sms'}");
        record(true, "'user_id': 'u1', 'channel': 'sms', 'notification_type': 'news'");

        String shown = shop.get("/v1/users/u1/preferences").text();
        assertThat(shown).contains("\"except\":[{\"channel\":\"sms\",\"notification_type\":\"news\"}]");
        shop.given("PUT", "/v1/users/u1/preferences", shown);
        shop.sendCode("news", "'u1'").await("DELIVERED");

        prefer("{'channel': 'sms'}");
        shop.sendCode("news", "'u1'").await("SUPPRESSED opted_out");
    }

    @Test
    void preferencesShowThatAStopToTheMarketingNumberLeavesOtherSenders() {
        text("SM1", "+15005550007", "STOP");

        assertThat(shop.get("/v1/users/u1/preferences")
                        .json()
                        .at("/other_opt_outs/0/except")
                        .findValuesAsString("notification_type"))
                .contains("plain")
                .doesNotContain("news", "likes");
    }

    @Test
    void theHistoryShowsEachEventWithItsSourceAndNoRepeats() {
        prefer("{'channel': 'email'}");
        prefer("{'channel': 'email'}");
        prefer("");
        text("SM1", "+15005550007", "STOP");
        record(true, "'email': '" + EMAIL + "', 'source': 'footer form'");

        assertThat(shop.get("/v1/consents?user_id=u1")
                        .json()
                        .path("data")
                        .valueStream()
                        .map(event -> Stream.of("about", "answer", "via", "source")
                                .map(key -> event.path(key).asString())
                                .collect(joining(" "))))
                .containsExactly(
                        "user_id no preferences preferences",
                        "user_id withdrawn preferences preferences",
                        "phone no recipient keyword",
                        "email yes api footer form");
        assertThat(shop.get("/v1/consents?phone=07400123456").json().path("data"))
                .hasSize(1);
        assertThat(hub.as("other").get("/v1/consents?user_id=u1").json().path("data"))
                .isEmpty();
    }

    @Test
    void anOptOutMadeAfterSchedulingStopsIt() {
        Sent sent = shop.send(
                "{'notification_type': 'news', 'template_params': {'code': '1'}, 'recipients': ['u1'], 'schedule_at': '%s'}"
                        .formatted(hub.clock.instant().plusSeconds(600)));

        prefer("{'notification_type': 'news'}");
        hub.advance(Duration.ofMinutes(10));

        sent.await("SUPPRESSED opted_out");
        assertThat(twilio.calls()).isEmpty();
    }

    @Test
    void aDeadAddressIsNotTriedAgainUntilItsOwnerOptsIn() {
        String dead = twilio.recipientFor(ForcedOutcome.INVALID_RECIPIENT);
        shop.sendCode("plain", dead).await("FAILED_PERMANENT invalid_address");

        shop.sendCode("chain", withEmail(dead)).await("SUPPRESSED endpoint_inactive", "PROVIDER_ACCEPTED");
        assertThat(twilio.calls()).hasSize(1);

        record(true, "'phone': '" + dead + "', 'channel': 'sms'");
        shop.sendCode("plain", dead).await("FAILED_PERMANENT invalid_address");
    }

    @Test
    void anAddressThatLeavesAProfileKeepsItsUsersOptOutUntilThatIsWithdrawn() {
        prefer("{'notification_type': 'news'}");

        shop.given("PUT", "/v1/users/u1", "{}");
        shop.sendCode("news", PHONE).await("SUPPRESSED opted_out");

        shop.given("PUT", "/v1/users/u1", withEmail(PHONE));
        prefer("");
        shop.sendCode("news", PHONE).await("DELIVERED");
    }
}
