package dev.barid.delivery;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.CallGate;
import dev.barid.queue.Lease;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.TestHub;
import dev.barid.testing.TwilioCallbacks;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.NotifyBuilder;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The outcome table, row by row, with calls counted at the simulator. */
@Tag("slow")
class FailuresTest extends HubTest {
    private static final Faults SILENT = Faults.NONE.withReceipts(ReceiptMode.NONE);

    private Sent force(String type, ForcedOutcome outcome) {
        return shop.sendCode(type, twilio.recipientFor(outcome));
    }

    private String accountState() {
        return hub.admin()
                .get("/admin/v1/providers")
                .json()
                .path("data")
                .valueStream()
                .filter(account -> account.path("account").asString().equals("twilio"))
                .findFirst()
                .orElseThrow()
                .path("state")
                .asString();
    }

    private void passMinutes(int minutes) {
        IntStream.range(0, minutes).forEach(any -> hub.advance(Duration.ofMinutes(1)));
    }

    /** An open transaction that has taken a lock. */
    private Connection holding(String lock) throws SQLException {
        Connection connection = hub.bean(Database.class).getConnection();
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET LOCAL idle_in_transaction_session_timeout = 0; " + lock);
        }
        return connection;
    }

    private void awaitLockWaitOf(String statement) {
        eventually(() -> assertThat(hub.count(
                        "pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE '%" + statement + "%'"))
                .isPositive());
    }

    /** The account has been chosen by then, so the work is claimed and its call is held back. */
    @CanIgnoreReturnValue
    private <T> T pauseTwilioDuringTheClaimOf(Supplier<T> cause) throws SQLException {
        T result;
        try (Connection claims = holding("LOCK lease IN SHARE MODE")) {
            result = cause.get();
            awaitLockWaitOf("INSERT INTO lease");
            hub.admin().post("/admin/v1/providers/twilio/pause", "");
            claims.rollback();
        }
        // This waits for the claim to commit.
        holding("LOCK lease IN SHARE MODE").close();
        return result;
    }

    @ParameterizedTest
    @CsvSource({
        "INVALID_RECIPIENT, FAILED_PERMANENT invalid_address",
        "REFUSED, FAILED_PERMANENT rejected",
        "OPTED_OUT, SUPPRESSED opted_out"
    })
    void aRefusalIsFinal(ForcedOutcome outcome, String state) {
        force("plain", outcome).await(state);
        passMinutes(1);

        assertThat(twilio.calls()).hasSize(1);
    }

    @Test
    void a503IsRetriedUpToTheLimitAndIsThenADeadLetter() {
        Sent sent = force("plain", ForcedOutcome.UNAVAILABLE).await("PLANNED provider_unavailable");
        assertThat(Instant.parse(sent.delivery().path("next_attempt_at").asString()))
                .isAfter(hub.clock.instant());

        passMinutes(4);

        assertThat(sent.states()).containsExactly("DEAD_LETTER provider_unavailable");
        assertThat(twilio.calls()).hasSize(3);
        assertThat(sent.delivery().findValuesAsString("possibly_sent")).containsExactly("false", "false", "false");
    }

    @Test
    void a429UsesUpNoAttemptAndWaitsOutRetryAfter() {
        twilio.setFaults(Faults.NONE.withRetryAfter("90"));
        Sent sent = force("plain", ForcedOutcome.THROTTLED).await("PLANNED throttled");

        hub.advance(Duration.ofSeconds(90));
        assertThat(twilio.calls()).hasSize(1);

        for (int calls = 2; calls <= 4; calls++) {
            hub.advance(Duration.ofMinutes(2));
            assertThat(twilio.calls()).hasSize(calls);
        }
        assertThat(sent.states()).containsExactly("PLANNED throttled");
        hub.advance(Duration.ofHours(1));
        assertThat(sent.states()).containsExactly("EXPIRED expired");
    }

    @Test
    void whatMayHaveBeenSentNeverEndsAsExpired() {
        Sent sent = force("risky", ForcedOutcome.SERVER_ERROR).await("PLANNED provider_error");

        hub.advance(Duration.ofHours(1));

        assertThat(sent.states()).containsExactly("UNKNOWN expired");
        assertThat(sent.delivery().at("/attempts/0/possibly_sent").asBoolean()).isTrue();
    }

    @Test
    void aReceiptForA500CancelsItsRetry() {
        Sent sent = force("risky", ForcedOutcome.SERVER_ERROR).await("PLANNED provider_error");

        TwilioCallbacks.post(
                TwilioCallbacks.urlOf(twilio.calls().get(0)), Map.of("MessageSid", "SM1", "MessageStatus", "sent"));
        passMinutes(1);

        assertThat(sent.states()).containsExactly("PROVIDER_ACCEPTED");
        assertThat(twilio.calls()).hasSize(1);
    }

    @Test
    void acceptThenHangMakesOneCallAndALaterReceiptSettlesIt() {
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.HELD));
        Sent sent = force("plain", ForcedOutcome.ACCEPT_THEN_HANG).await("UNKNOWN no_answer");
        hub.advance(Duration.ofSeconds(9));
        assertThat(sent.states()).containsExactly("UNKNOWN no_answer");

        twilio.releaseHeldReceipts();

        sent.await("DELIVERED");
        assertThat(twilio.calls()).hasSize(1);
    }

    @Test
    void aLookUpSettlesAnUnknownByItsTextAndNeverGivesOneMessageToTwoDeliveries() {
        String phone = twilio.recipientFor(ForcedOutcome.ACCEPT_THEN_DROP);
        twilio.setFaults(SILENT);
        Sent arrived = shop.sendCode("plain", phone).await("UNKNOWN no_answer");
        twilio.setFaults(SILENT.withServerError(504));
        Sent sameText = shop.sendCode("plain", phone).await("UNKNOWN no_answer");
        Sent otherText = shop.sendCode("plain", "{'phone': '" + phone + "', 'params': {'code': '1'}}")
                .await("UNKNOWN no_answer");
        twilio.setFaults(SILENT);

        hub.advance(Duration.ofSeconds(10));
        eventually(() -> assertThat(hub.countDeliveries("state = 'DELIVERED'")).isOne());
        hub.advance(Duration.ofMinutes(5));
        eventually(
                () -> assertThat(hub.count("work WHERE lane LIKE 'lookup.%'")).isZero());

        assertThat(List.of(arrived.states().get(0), sameText.states().get(0)))
                .containsExactlyInAnyOrder("DELIVERED", "UNKNOWN no_answer");
        assertThat(otherText.states()).containsExactly("UNKNOWN no_answer");
        assertThat(twilio.calls()).hasSize(3);
    }

    @Test
    void aTypeThatAcceptsTheRiskRepeatsAnUnknownAndStaysUnknownWhenItsAttemptsAreSpent() {
        Sent sent = force("risky", ForcedOutcome.GATEWAY_TIMEOUT).await("PLANNED no_answer");

        passMinutes(3);

        assertThat(sent.states()).containsExactly("UNKNOWN no_answer");
        assertThat(twilio.calls()).hasSize(2);
    }

    @Test
    void aWrongPasswordPausesTheAccountUntilAProbeGetsThrough() {
        twilio.setFaults(Faults.NONE.withRefusedLogin(true));
        Sent first = shop.sendCode("plain", PHONE).await("PLANNED account_incident");
        Sent backlog = shop.sendCode("news", phones(0, 200));
        for (int calls = 2; calls <= 5; calls++) {
            hub.advance(Duration.ofSeconds(30));
            int expected = calls;
            eventually(() -> assertThat(twilio.calls()).hasSize(expected));
        }
        hub.settle();
        assertThat(accountState()).isEqualTo("PAUSED");
        eventually(() -> assertThat(hub.alerts()).contains("account_paused twilio"));

        twilio.setFaults(Faults.NONE);
        hub.advance(Duration.ofSeconds(30));

        backlog.awaitAll("DELIVERED", 200);
        first.await("DELIVERED");
        assertThat(accountState()).isEqualTo("ACTIVE");
        assertThat(twilio.calls()).hasSize(5 + 201);
    }

    @Test
    void anOutageOpensTheBreakerWhichSavesTheAttemptsAndNothingIsLostOrDoubled() {
        twilio.setFaults(Faults.NONE.withServerError(503));
        Sent first = shop.sendCode("news", phones(0, 20));
        eventually(() -> assertThat(accountState()).isEqualTo("OPEN"));
        Sent backlog = shop.sendCode("news", phones(20, 300));
        IntStream.range(0, 5).forEach(any -> hub.advance(Duration.ofSeconds(6)));
        assertThat(twilio.calls()).hasSizeLessThanOrEqualTo(20 + 5);
        eventually(() -> assertThat(hub.alerts()).contains("breaker_open twilio"));

        twilio.setFaults(Faults.NONE);
        eventually(() -> {
            hub.advance(Duration.ofSeconds(6));
            assertThat(hub.countDeliveries("state = 'DELIVERED'")).isEqualTo(320);
        });

        assertThat(List.of(first, backlog))
                .allMatch(sent -> sent.status().path("state").asString().equals("DONE"));
        assertThat(twilio.calls().stream().filter(MessageCall::accepted).map(MessageCall::to))
                .containsExactlyInAnyOrder(phones(0, 320));
        assertThat(accountState()).isEqualTo("ACTIVE");
    }

    @Test
    void aDeliveryThatCrashesTheHubsCodeIsDeadLetteredAndItsBatchGoesOut() {
        hub.admin().post("/admin/v1/pause", "{'class': 'bulk'}");
        Sent sent = shop.sendCode("news", phones(0, 3)).await("PLANNED", "PLANNED", "PLANNED");
        hub.jdbc()
                .sql("UPDATE work SET payload = 'damaged beyond any repair at all' WHERE id = ?::uuid")
                .param(sent.deliveries().get(1).path("delivery_id").asString())
                .update();

        hub.admin().post("/admin/v1/resume", "{'class': 'bulk'}");

        sent.await("DELIVERED", "DEAD_LETTER internal_error", "DELIVERED");
        assertThat(hub.takeErrorsLogged()).containsExactly("Preparing a delivery failed");
    }

    @Test
    void aNotificationThatCrashesFanOutIsPutOffAndItsBatchGoesOut() throws Exception {
        var routes = hub.bean(CamelContext.class).getRouteController();
        routes.stopRoute("fanout.bulk");
        // Over ten recipients each, or they would be split as they are accepted.
        List<Sent> sent = Stream.of(0, 100, 200)
                .map(first -> shop.sendCode("news", phones(first, 11)))
                .toList();
        hub.jdbc()
                .sql("UPDATE notification SET addressees = 'damaged beyond any repair at all' WHERE id = ?::uuid")
                .param(sent.get(1).id())
                .update();

        routes.startRoute("fanout.bulk");

        sent.get(0).awaitAll("DELIVERED", 11);
        sent.get(2).awaitAll("DELIVERED", 11);
        eventually(() -> assertThat(hub.alerts()).contains("set_aside fanout.bulk"));
        assertThat(sent.get(1).status().path("state").asString()).isEqualTo("ACCEPTED");
        assertThat(hub.takeErrorsLogged()).containsExactly("fanout.bulk failed");
    }

    @Test
    void aCampaignsOneBadRowDoesNotPauseLoginCodes() {
        force("news", ForcedOutcome.ACCOUNT_INCIDENT).await("PLANNED account_incident");

        shop.sendCode("plain", PHONE).await("DELIVERED");
    }

    @Test
    void whatConcernsOneSenderOrOneMailboxNeitherSlowsNorBreaksTheAccount() {
        String[] fullSender = IntStream.range(0, 30)
                .mapToObj("{'phone': '+15005521611', 'params': {'code': '%d'}}"::formatted)
                .toArray(String[]::new);
        String[] fullMailbox = IntStream.range(0, 30)
                .mapToObj("{'email': 'rcpt-452-4.2.2@simulator.test', 'params': {'code': '%d'}}"::formatted)
                .toArray(String[]::new);

        shop.sendCode("news", fullSender);
        shop.sendCode("chain", fullMailbox);
        eventually(() -> assertThat(hub.count("any_attempt")).isEqualTo(60));
        hub.bean(Alerts.class).save();

        assertThat(hub.alerts())
                .noneMatch(alert -> alert.startsWith("slowed_down") || alert.startsWith("breaker_open"));
    }

    @Test
    void aReceiptCancelsARetryAsSoonAsItIsStored() throws Exception {
        Sent sent = force("risky", ForcedOutcome.SERVER_ERROR).await("PLANNED provider_error");
        hub.withRouteStopped("receipts.transactional", () -> {
            TwilioCallbacks.post(
                    TwilioCallbacks.urlOf(twilio.calls().get(0)),
                    Map.of("MessageSid", "SM1", "MessageStatus", "delivered"));
            hub.clock.advance(Duration.ofSeconds(5));
            eventually(() -> assertThat(hub.count("work WHERE lane = 'sms.transactional' AND turn IS NOT NULL"))
                    .isOne());
            var passedOver = new NotifyBuilder(hub.bean(CamelContext.class))
                    .fromRoute("sms.transactional")
                    .whenDone(3)
                    .create();
            eventually(() -> assertThat(passedOver.matches()).isTrue());
            passedOver.destroy();
        });

        sent.await("DELIVERED");
        assertThat(twilio.calls()).hasSize(1);
    }

    @Test
    void anAnswerThatComesAfterTheLeaseAndShowsThatNothingWasSentLeadsToARetry() {
        twilio.setFaults(Faults.NONE.withLatency(Duration.ofMillis(2_500)).withServerError(503));
        Sent sent = shop.sendCode("plain", PHONE).await("SENDING");
        hub.runOutLeases();
        sent.await("PLANNED provider_unavailable");
        twilio.setFaults(Faults.NONE);

        passMinutes(1);

        sent.await("DELIVERED");
        assertThat(sent.delivery().findValuesAsString("possibly_sent")).containsExactly("false", "true");
        assertThat(twilio.calls()).extracting(MessageCall::text).containsOnly("Code " + TestHub.CODE);
    }

    /** The writer of results stands still, on a row that the test has locked, as it would on a frozen node. */
    @Test
    void aCallThatAThawedNodeHeldBackIsSentWithItsSecret() throws Exception {
        twilio.setFaults(SILENT.withHang(true));
        shop.sendCode("plain", "+447400000001").await("SENDING");
        eventually(() -> assertThat(twilio.calls()).hasSize(1));
        Sent sent;
        try (Connection frozen = holding("SELECT FROM work WHERE lease IS NOT NULL FOR UPDATE")) {
            twilio.reset();
            awaitLockWaitOf("DELETE FROM work");
            sent = pauseTwilioDuringTheClaimOf(() -> shop.sendCode("plain", PHONE))
                    .await("SENDING");
            hub.jdbc()
                    .sql("UPDATE lease SET seconds = 0 WHERE id = (SELECT max(id) FROM lease)")
                    .update();
            sent.await("UNKNOWN no_answer");
            frozen.rollback();
        }

        sent.await("PLANNED interrupted");
        hub.admin().post("/admin/v1/providers/twilio/resume", "");

        sent.await("DELIVERED");
        assertThat(twilio.callsTo(PHONE)).extracting(MessageCall::text).containsExactly("Code " + TestHub.CODE);
    }

    @Test
    void aHeldBackCallThatIsRecordedAgainDoesNotClearALaterCallsDoubt() {
        twilio.setFaults(SILENT.withServerError(504));
        Sent sent = shop.sendCode("plain", PHONE).await("UNKNOWN no_answer");
        UUID id = UUID.fromString(sent.delivery().path("delivery_id").asString());
        Instant earlier = hub.clock.instant().minusSeconds(5);
        var stale = new AttemptResult(
                new AttemptId(id, 1), new Lease(0, "twilio", earlier), false, earlier, CallGate.WITHHELD, null);

        hub.bean(Database.class)
                .runInTransaction(
                        Pool.BACKGROUND,
                        () -> hub.bean(AttemptOutcomes.class)
                                .apply(
                                        TrafficClass.TRANSACTIONAL,
                                        hub.bean(DeliveryStore.class).lock(List.of(id)),
                                        List.of(stale)));

        hub.settle();
        assertThat(sent.states()).containsExactly("UNKNOWN no_answer");
        assertThat(hub.count("attempt WHERE possibly_sent")).isOne();
        assertThat(twilio.calls()).hasSize(1);
    }

    @Test
    void aClaimThatWaitsForTheCancelOfAPausedNotificationSendsNothing() throws Exception {
        var sent = new ArrayList<Sent>();
        var cancel = new ArrayList<Connection>();
        hub.withRouteStopped("sms.bulk", () -> {
            sent.add(shop.sendCode("news", PHONE).await("PLANNED"));
            hub.jdbc().sql("UPDATE notification SET control = 'PAUSED'").update();
            cancel.add(Failable.get(() -> holding("UPDATE notification SET control = 'CANCELLED'")));
        });

        try (Connection cancelling = cancel.get(0)) {
            awaitLockWaitOf("FOR SHARE");
            cancelling.commit();
        }

        sent.get(0).await("SUPPRESSED cancelled");
        assertThat(twilio.calls()).isEmpty();
    }

    @Test
    void aRefusedRetryKeepsWhatALookUpKnowsTheFirstCallBy() {
        twilio.setFaults(SILENT.withServerError(504));
        Sent sent = shop.sendCode("risky", PHONE).await("PLANNED no_answer");
        twilio.setFaults(SILENT.withThrottledShare(1).withRetryAfter("600"));

        hub.advance(Duration.ofSeconds(5));

        sent.await("PLANNED throttled");
        assertThat(hub.count("delivery_history WHERE content_hash IS NOT NULL")).isOne();
    }

    @Test
    void aCrashBeforeTheRequestLeavesIsKnownNotToHaveSentAnything() {
        hub.admin().post("/admin/v1/providers/smtp/pause", "");
        Sent sent = shop.send(
                        "{'notification_type': 'letter', 'recipients': [{'email': '" + EMAIL + "'}], 'attachments':"
                                + " [{'filename': 'a.txt', 'content_type': 'text/plain', 'content_base64': 'aGk='}]}")
                .await("PLANNED");
        hub.jdbc().sql("UPDATE attachment SET files = files || 'x'::bytea").update();
        hub.admin().post("/admin/v1/providers/smtp/resume", "");
        sent.await("PLANNED provider_unavailable");
        hub.jdbc()
                .sql("UPDATE attachment SET files = substring(files FOR length(files) - 1)")
                .update();

        passMinutes(1);

        sent.await("PROVIDER_ACCEPTED");
        assertThat(smtp.calls()).hasSize(1);
        assertThat(hub.takeErrorsLogged()).containsExactly("The adapter of smtp failed");
    }

    @ParameterizedTest
    @CsvSource({"500, 0, UNKNOWN provider_error", "0, 500, UNKNOWN no_answer", "0, 503, UNKNOWN no_answer"})
    void a500OrAGatewaysErrorIsNeitherRepeatedNorFailedOver(int own, int gateways, String state) {
        twilio.setFaults(SILENT.withServerError(own).withGatewayError(gateways));
        Sent sent = hub.as("duo").sendCode("plain", PHONE).await(state);
        twilio.setFaults(SILENT);

        passMinutes(3);

        sent.await(own == 0 ? "DELIVERED" : state);
        assertThat(twilio.calls()).hasSize(1);
        assertThat(hub.simulator.vonage().calls()).isEmpty();
    }

    @Test
    void aTypeThatAcceptsTheRiskStillLooksUpBeforeItRepeats() {
        twilio.setFaults(SILENT.withGatewayError(503));
        Sent sent = shop.sendCode("risky", PHONE).await("PLANNED no_answer");

        hub.advance(Duration.ofSeconds(1));
        sent.await("DELIVERED");
        passMinutes(1);

        assertThat(twilio.calls()).hasSize(1);
    }

    @Test
    void anOutageOf500sCostsAFewMessagesAndTheRestWaitItOut() {
        twilio.setFaults(Faults.NONE.withServerError(500));
        shop.sendCode("news", phones(0, 20)).awaitAll("UNKNOWN", 20);
        Sent backlog = shop.sendCode("news", phones(20, 100));

        for (int step = 0; step < 40; step++) {
            int calls = twilio.calls().size();
            hub.advance(Duration.ofSeconds(30));
            if (step == 0) {
                eventually(() -> assertThat(twilio.calls()).hasSizeGreaterThan(calls));
            }
            shop.sendCode("news", "{'email': '" + EMAIL + "'}").await("SUPPRESSED no_address");
        }
        twilio.setFaults(Faults.NONE);
        eventually(() -> {
            hub.advance(Duration.ofSeconds(30));
            assertThat(backlog.state()).isEqualTo("DONE");
        });

        assertThat(backlog.counts().get("UNKNOWN")).isBetween(1, 10);
        assertThat(twilio.calls()).hasSize(120);
    }

    @Test
    void aCallThatIsHeldBackDoesNotCloseTheBreaker() throws Exception {
        twilio.setFaults(Faults.NONE.withServerError(503));
        shop.sendCode("news", phones(0, 20));
        eventually(() -> assertThat(accountState()).isEqualTo("OPEN"));
        hub.settle();
        for (int probe = 0; probe < 2; probe++) {
            pauseTwilioDuringTheClaimOf(() -> {
                hub.clock.advance(Duration.ofSeconds(6));
                return "a probe";
            });
            hub.settle();
            hub.admin().post("/admin/v1/providers/twilio/resume", "");
        }

        assertThat(accountState()).isEqualTo("OPEN");
        assertThat(twilio.calls()).hasSize(20);
    }
}
