package dev.barid.infra.db;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.barid.app.jobs.JobScheduler;
import dev.barid.monitoring.Watchdog;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.TypeFiles;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.test.util.ReflectionTestUtils;

/** The hub is told that a worker is down, and must then leave the sharded tables alone. {@link CitusTest} cuts off a real one. */
@Tag("slow")
class WorkerDownTest extends HubTest {
    private static final String CODE = """
            class: transactional
            channels: [sms]
            fallback: {sms: [email]}
            on_unknown: retry
            frequency_cap: {max: 2, per: 1h}
            params: {code: {secret: true}}
            templates: {1: {sms: {body: "Code {{code}}"}, email: {subject: Code, text: "Code {{code}}"}}}
            """;

    @RegisterExtension
    final TypeFiles types = new TypeFiles(hub);

    private final Api told = hub.as("told");

    @BeforeEach
    void stopChecking() {
        hub.bean(JobScheduler.class).suspend("shards");
        types.define("login", CODE);
    }

    @AfterEach
    void checkAgain() {
        setAnswered(true);
        hub.bean(JobScheduler.class).resume("shards");
    }

    private void setAnswered(boolean answered) {
        ReflectionTestUtils.setField(hub.bean(Shards.class), "answered", answered);
    }

    private void goDown() {
        hub.settle();
        setAnswered(false);
        hub.statements.take();
    }

    private void comeBack() {
        assertThat(hub.statements.take()).isNotEmpty().noneMatch(Sharding::isNamedIn);
        setAnswered(true);
        hub.advance(Duration.ofMinutes(1));
    }

    private static String request(String type, String requestId, String recipient) {
        return "{'notification_type': '%s', 'request_id': '%s', 'template_params': {'code': '1'}, 'recipients': [%s]}"
                .formatted(type, requestId, recipient);
    }

    @Test
    void aLoginCodeGoesOutAndItsReceiptsAndHistoryFollowWhenTheWorkerIsBack() {
        goDown();

        Sent sent = told.send(request("login", "first", withEmail(PHONE)));
        sent.awaitAll("PROVIDER_ACCEPTED", 1);
        eventually(() -> assertThat(hub.count("unmatched_event")).isEqualTo(2));
        assertThat(told.send(request("login", "first", withEmail(PHONE))).id()).isEqualTo(sent.id());
        assertThat(hub.count("delivery")).isZero();
        comeBack();

        sent.await("DELIVERED");
        assertThat(sent.delivery().path("attempts").findValuesAsString("outcome"))
                .containsExactly("accepted");
        assertThat(twilio.calls()).hasSize(1);
        assertThat(hub.count("unmatched_event")).isZero();
        assertThat(told.get("/v1/reports").at("/total/counts/DELIVERED")).isEqualTo("1");
    }

    @Test
    void aCodeIsRetriedAndKeepsEachAttempt() {
        goDown();
        twilio.setFaults(Faults.NONE.withServerError(503));
        Sent sent = shop.send(request("login", "retried", withEmail(PHONE)));
        eventually(() -> assertThat(twilio.calls()).hasSize(1));
        hub.settle();
        twilio.setFaults(Faults.NONE);

        hub.advance(Duration.ofSeconds(30));
        sent.awaitAll("PROVIDER_ACCEPTED", 1);
        comeBack();

        sent.await("DELIVERED");
        assertThat(sent.delivery().path("attempts").findValuesAsString("outcome"))
                .containsExactly("unavailable", "accepted");
    }

    @Test
    void capsAndOptOutsHoldAndWhatTheyStopHoldsUpNothing() {
        shop.sendCode("login", PHONE).await("DELIVERED");
        goDown();
        text("SM1", "+15005550006", "STOP");

        shop.sendCode("plain", PHONE).awaitAll("SUPPRESSED", 1);
        String other = phones(1, 1)[0];
        shop.sendCode("login", other).awaitAll("PROVIDER_ACCEPTED", 1);
        shop.sendCode("login", other).awaitAll("PROVIDER_ACCEPTED", 1);
        Sent third = shop.sendCode("login", other);
        third.awaitAll("SUPPRESSED", 1);
        comeBack();

        third.await("SUPPRESSED frequency_cap");
        eventually(() -> assertThat(hub.count("delivery")).isEqualTo(5));
    }

    @Test
    void aCodeReplacesAnEarlierOneThatOnlyHistoryHas() {
        String named =
                "{'notification_type': 'plain', 'key': 'sam', 'template_params': {'code': '1'}, 'recipients': [%s]}"
                        .formatted(withEmail(PHONE));
        shop.send(named).await("DELIVERED");
        goDown();

        Sent second = shop.send(named);
        second.awaitAll("PROVIDER_ACCEPTED", 1);
        comeBack();

        second.await("DELIVERED");
    }

    @Test
    void aRequestIdThatCannotBeCheckedIsRefusedUnlessItsTypeTakesADuplicate() {
        goDown();

        assertThat(shop.post("/v1/notifications", request("plain", "order-1", withEmail(PHONE)))
                        .status())
                .isEqualTo(503);
        assertThat(hub.count("notification")).isZero();
        comeBack();

        shop.send(request("plain", "order-1", withEmail(PHONE))).await("DELIVERED");
    }

    @Test
    void aCampaignWaitsAndAnAlertSaysWhy() {
        String audience = shop.audienceOf("phone\n" + String.join("\n", phones(0, 3)));
        goDown();

        Sent sent = shop.send(
                "{'notification_type': 'news', 'template_params': {'code': '1'}, 'audience_id': '" + audience + "'}");
        hub.bean(Watchdog.class).check();

        assertThat(hub.alerts()).contains("shard_down database");
        assertThat(sent.counts()).containsOnly(entry("PLANNED", 3));
        assertThat(hub.count("campaign_slice") + hub.count("pending_delivery")).isZero();
        comeBack();
        eventually(() -> assertThat(sent.counts()).isEqualTo(Map.of("DELIVERED", 3)));
    }
}
