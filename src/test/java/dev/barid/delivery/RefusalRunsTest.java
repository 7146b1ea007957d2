package dev.barid.delivery;

import static dev.barid.testing.Eventually.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.core.message.MessageSimulator;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.TestHub;
import dev.barid.testing.TwilioCallbacks;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A refusal that is not about the recipient ends no delivery for good, and one recipient pauses no account. */
@Tag("slow")
class RefusalRunsTest extends HubTest {
    private static String[] mailboxes(int count) {
        return IntStream.range(0, count)
                .mapToObj("{'email': 'reader%d@example.org'}"::formatted)
                .toArray(String[]::new);
    }

    private List<String> holds() {
        return hub.admin().get("/admin/v1/providers").json().findValues("holds").stream()
                .flatMap(holds -> holds.findValuesAsString("reason").stream())
                .toList();
    }

    private void awaitPause(String account, String code) {
        eventually(() -> assertThat(holds()).singleElement().asString().contains(code));
        eventually(() -> assertThat(hub.alerts()).contains("account_paused " + account));
        hub.settle();
    }

    private void awaitNoneFinalOrUnderWay() {
        eventually(() -> assertThat(hub.countDeliveries("state NOT IN ('PLANNED', 'DEAD_LETTER')"))
                .isZero());
    }

    private void mendAndReplay(MessageSimulator provider, Sent sent, String state, int count) {
        provider.setFaults(Faults.NONE);
        eventually(() -> {
            hub.admin().post("/admin/v1/dead-letters/replay", "{'filter': {}}");
            hub.advance(Duration.ofSeconds(10));
            assertThat(sent.counts()).isEqualTo(Map.of(state, count));
        });
        assertThat(holds()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "550 5.4.5, Daily user sending quota exceeded",
        "554, Message rejected: Email address is not verified",
        "550 5.7.1, Ihr Konto ist gesperrt",
        "550, Requested action not taken: mailbox unavailable"
    })
    void aRelayThatRefusesEveryMailIsPausedAndNoMailIsLost(String code, String words) {
        smtp.setFaults(Faults.NONE.withErrorCode(code + " " + words));

        Sent sent = shop.sendCode("letter", mailboxes(60));

        awaitPause("smtp", code);
        assertThat(sent.counts()).doesNotContainKey("FAILED_PERMANENT");
        assertThat(smtp.calls()).hasSizeLessThan(60);
        mendAndReplay(smtp, sent, "PROVIDER_ACCEPTED", 60);
        assertThat(smtp.calls().stream().filter(MessageCall::accepted).map(MessageCall::to))
                .hasSize(60)
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"21659", "29999", "30034", "30023", "30007", "30008", "39999"})
    void aRunInRepliesOrReceiptsPausesOutlastsItsProbesAndEndsWithEveryCodeDelivered(String code) {
        twilio.setFaults(Faults.NONE.withErrorCode(code));

        Sent sent = shop.sendCode("news", phones(0, 30));
        awaitPause("twilio", code);
        awaitNoneFinalOrUnderWay();
        Sent later = shop.sendCode("news", PHONE).await("PLANNED");
        int calls = twilio.calls().size();
        hub.advance(Duration.ofSeconds(30));
        eventually(() -> assertThat(twilio.calls()).hasSize(calls + 1));
        awaitNoneFinalOrUnderWay();

        assertThat(holds()).hasSize(1);
        twilio.reset();
        mendAndReplay(twilio, sent, "DELIVERED", 30);
        later.await("DELIVERED");
        assertThat(twilio.calls()).hasSize(31).allMatch(call -> call.text().equals("Code " + TestHub.CODE));
    }

    @Test
    void pushesThatAWrongSettingHitsAreARunToo() {
        for (int index = 0; index < 12; index++) {
            shop.given(
                    "PUT",
                    "/v1/users/u%d/devices/fail-sender-id-mismatch:%1$d".formatted(index),
                    "{'platform': 'fcm', 'app': 'shop'}");
            shop.sendCode("ping", "{'user_id': 'u%d'}".formatted(index));
        }

        awaitPause("fcm", "SENDER_ID_MISMATCH");

        awaitNoneFinalOrUnderWay();
        assertThat(hub.countDeliveries("true")).isEqualTo(12);
    }

    @Test
    void theFirstRefusalsOfARunAreTakenBackOnceItIsRecognised() {
        twilio.setFaults(Faults.NONE.withErrorCode("29999"));
        Sent first = shop.sendCode("plain", phones(0, 9));
        first.awaitAll("FAILED_PERMANENT", 9);
        assertThat(holds()).isEmpty();
        hub.advance(Duration.ofMinutes(20));

        shop.sendCode("plain", PHONE).await("PLANNED account_incident");

        first.awaitAll("DEAD_LETTER", 9);
        twilio.reset();
        mendAndReplay(twilio, first, "DELIVERED", 9);
        assertThat(twilio.calls()).extracting(MessageCall::text).containsOnly("Code " + TestHub.CODE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"21659", "21606", "21608", "29999", "30034", "30023"})
    void oneRecipientsRefusalPausesNothingHoweverOftenItComes(String code) {
        String[] again = IntStream.range(0, 12)
                .mapToObj(index -> "{'phone': '+150055%s', 'params': {'code': '%d'}}".formatted(code, index))
                .toArray(String[]::new);

        Sent sent = shop.sendCode("plain", again);
        eventually(() -> {
            hub.advance(Duration.ofSeconds(10));
            assertThat(sent.states())
                    .hasSize(12)
                    .allMatch(state -> state.startsWith(code.equals("29999") ? "FAILED_PERMANENT" : "DEAD_LETTER"));
        });

        assertThat(holds()).isEmpty();
        assertThat(twilio.calls()).hasSizeLessThanOrEqualTo(12 * 5);
        shop.sendCode("plain", PHONE).await("DELIVERED");
    }

    @ParameterizedTest
    @CsvSource({"21211, FAILED_PERMANENT", "30005, FAILED_PERMANENT", "30003, FAILED_PERMANENT", "21408, DEAD_LETTER"})
    void aCampaignToDeadNumbersOrABarredCountryPausesNothing(String code, String state) {
        twilio.setFaults(Faults.NONE.withErrorCode(code));

        shop.sendCode("news", phones(0, 30)).awaitAll(state, 30);

        assertThat(holds()).isEmpty();
    }

    @Test
    void aCampaignsRunStopsNeitherLoginCodesNorAnotherTenant() {
        twilio.setFaults(Faults.NONE.withErrorCode("30034"));
        shop.sendCode("news", phones(0, 12));
        awaitPause("twilio", "30034");
        twilio.setFaults(Faults.NONE);

        shop.sendCode("plain", PHONE).await("DELIVERED");
        hub.as("other").sendCode("news", PHONE).await("DELIVERED");

        assertThat(holds()).as("what another sender delivers proves nothing").hasSize(1);
    }

    @Test
    void anAccountFaultInACampaignsReceiptStopsNoLoginCode() {
        shop.sendCode("news", "+15005530002");
        awaitPause("twilio", "30002");

        shop.sendCode("plain", PHONE).await("DELIVERED");
    }

    @Test
    void aPauseThatReceiptsRaisedEndsWhereNoneEverSaysDelivered() {
        twilio.setFaults(Faults.NONE.withErrorCode("30034"));
        Sent sent = shop.sendCode("news", phones(0, 30));
        awaitPause("twilio", "30034");
        for (int probe = 0; probe < 6; probe++) {
            int calls = twilio.calls().size();
            hub.advance(Duration.ofSeconds(30));
            eventually(() -> assertThat(twilio.calls()).hasSize(calls + 1));
            awaitNoneFinalOrUnderWay();
        }
        assertThat(holds()).as("refused probes end nothing").hasSize(1);

        // A look-up does not find this one delivered either.
        String silent = twilio.recipientFor(ForcedOutcome.NO_RECEIPT);
        sent.steer("cancel");
        twilio.setFaults(Faults.NONE);
        for (int probe = 0; probe < 10 && !holds().isEmpty(); probe++) {
            hub.advance(Duration.ofSeconds(30));
            shop.sendCode("news", silent).await("PROVIDER_ACCEPTED");
        }

        eventually(() -> assertThat(holds()).isEmpty());
    }

    @ParameterizedTest
    @ValueSource(ints = {300, 2_100})
    void aBlockOfRefusedRecipientsHoldsUpTheRestOfItsCampaignOnlyBriefly(int refused) {
        String audience = shop.audienceOf(IntStream.range(0, refused + 50)
                .mapToObj(row ->
                        (row < refused ? "rcpt-554-5.7.1+%d@simulator.test" : "reader%d@example.org").formatted(row))
                .collect(joining("\n", "email\n", "")));
        Sent sent = shop.send("{'notification_type': 'letter', 'template_params': {'code': '1'}, 'audience_id': '%s'}"
                .formatted(audience));
        awaitPause("smtp", "554 5.7.1");
        Instant pausedAt = hub.clock.instant();

        eventually(() -> {
            // The clock waits while a probe is due, or it would outrun the hub.
            if (hub.count("hold WHERE probe_at > '%s'".formatted(hub.clock.instant())) > 0) {
                hub.advance(Duration.ofSeconds(5));
            }
            assertThat(sent.counts()).containsEntry("PROVIDER_ACCEPTED", 50);
        });

        assertThat(hub.clock.instant()).isBefore(pausedAt.plus(Duration.ofMinutes(5)));
        assertThat(smtp.calls().stream().filter(MessageCall::accepted)).hasSize(50);
    }

    @Test
    void codesThatOneCountryRefusesDoNotStopThoseOfAnother() {
        shop.sendCode("plain", "+353850123456").await("DELIVERED");
        twilio.setFaults(Faults.NONE.withErrorCode("29999"));

        shop.sendCode("plain", phones(0, 10)).awaitAll("DEAD_LETTER", 10);

        assertThat(holds()).isEmpty();
        eventually(() -> assertThat(hub.alerts()).contains("no_route twilio"));
    }

    @Test
    void refusalsWithMessagesGettingThroughBetweenThemAreNoRun() {
        for (String[] few : List.of(phones(0, 9), phones(9, 9))) {
            twilio.setFaults(Faults.NONE.withErrorCode("29999"));
            shop.sendCode("news", few).awaitAll("FAILED_PERMANENT", 9);
            twilio.setFaults(Faults.NONE);
            shop.sendCode("news", PHONE).await("DELIVERED");
        }

        assertThat(holds()).isEmpty();
    }

    @Test
    void aFewFailuresThatAreReportedBeforeAnyDeliveryAreNoRun() {
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));
        Sent sent = shop.sendCode("news", phones(0, 120));
        sent.awaitAll("PROVIDER_ACCEPTED", 120);

        IntStream.range(0, 12)
                .forEach(index -> TwilioCallbacks.report(twilio.calls().get(10 * index), "undelivered"));

        sent.awaitAll("FAILED_PERMANENT", 12);
        assertThat(holds()).isEmpty();
    }

    @Test
    void anEmptyBalanceThatOnlyAReceiptReportsPausesAtOnceAndOnlyADeliveryResumes() {
        MessageSimulator vonage = hub.simulator.vonage();
        hub.admin().post("/admin/v1/providers/twilio/pause", "");
        vonage.setFaults(Faults.NONE.withErrorCode("1070"));
        Sent sent = hub.as("duo").sendCode("plain", PHONE).await("PLANNED account_incident");
        eventually(() -> assertThat(hub.alerts()).contains("account_paused vonage"));

        vonage.setFaults(Faults.NONE.withReceipts(ReceiptMode.HELD));
        hub.advance(Duration.ofSeconds(10));
        sent.await("PROVIDER_ACCEPTED");
        assertThat(holds()).contains("account_incident (1070)");

        vonage.releaseHeldReceipts();
        sent.await("DELIVERED");
        eventually(() -> assertThat(holds()).doesNotContain("account_incident (1070)"));
        assertThat(vonage.calls()).extracting(MessageCall::text).containsOnly("Code " + TestHub.CODE);
    }

    @Test
    void aSecretThatIsKeptForAResendGoesWithTheDeliveryOrTheExpiry() {
        shop.sendCode("plain", PHONE).await("DELIVERED");
        assertThat(hub.countSecrets()).isZero();
        shop.sendCode("plain", twilio.recipientFor(ForcedOutcome.NO_RECEIPT)).await("PROVIDER_ACCEPTED");
        shop.sendCode("plain", twilio.recipientFor(ForcedOutcome.REFUSED)).await("FAILED_PERMANENT rejected");
        shop.sendCode("plain", twilio.recipientFor(ForcedOutcome.GATEWAY_TIMEOUT))
                .await("UNKNOWN no_answer");

        hub.advance(Duration.ofHours(1));

        assertThat(hub.countSecrets()).isZero();
    }
}
