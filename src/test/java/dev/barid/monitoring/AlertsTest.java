package dev.barid.monitoring;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.standardwebhooks.Webhook;
import dev.barid.callback.AlertWebhook;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Receiver;
import dev.barid.testing.Sent;
import dev.barid.testing.TestHub;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class AlertsTest extends HubTest {
    private final Api admin = hub.admin();

    private List<String> runWatchdog() {
        hub.bean(Watchdog.class).check();
        return admin.get("/admin/v1/alerts")
                .json()
                .path("data")
                .valueStream()
                .filter(alert -> alert.path("open").asBoolean())
                .map(alert -> alert.path("name").asString() + " "
                        + alert.path("subject").asString())
                .toList();
    }

    private void awaitOpen(String alert) {
        eventually(() -> assertThat(runWatchdog()).contains(alert));
    }

    private void awaitResolved(String alert) {
        eventually(() -> {
            hub.advance(Duration.ofMinutes(7));
            assertThat(runWatchdog()).doesNotContain(alert);
        });
        assertThat(hub.alerts()).contains(alert);
    }

    private List<Receiver.Post> postsOf(String alert) {
        return hub.receiver.posts().stream()
                .filter(post -> post.json().at("/data/name").asString("").equals(alert))
                .toList();
    }

    private Api.Answer health() {
        return admin.unchecked("GET", "/actuator/health", "");
    }

    private void awaitHealth(String status) {
        eventually(() -> {
            Api.Answer health = health();
            assertThat(health.at("/status")).as(health.text()).isEqualTo(status);
        });
    }

    private void makeADeadLetter() {
        twilio.setFaults(Faults.NONE.withServerError(503));
        shop.sendCode("once", PHONE).awaitAll("DEAD_LETTER", 1);
    }

    @Test
    void anAlertIsPostedOnceAsItOpensAndOnceAsItResolvesHoweverManyNodesCheck() throws Exception {
        makeADeadLetter();
        hub.bean(Alerts.class).raiseCondition(Alert.Kind.DEAD_LETTERS, "all", "As another node found it");
        hub.bean(Alerts.class).save();

        IntStream.range(0, 4)
                .parallel()
                .forEach(node -> hub.bean(Database.class)
                        .runInTransaction(
                                Pool.BACKGROUND,
                                () -> hub.bean(AlertWebhook.class)
                                        .add(hub.bean(Alerts.class).takeChanges())));
        hub.advance(Duration.ofMinutes(20));
        assertThat(runWatchdog()).contains("dead_letters all");
        admin.post("/admin/v1/dead-letters/discard", "{'filter': {}}");
        awaitResolved("dead_letters all");
        eventually(() -> assertThat(hub.countCallbacks("true")).isZero());

        List<Receiver.Post> posts = postsOf("dead_letters");
        assertThat(posts)
                .extracting(post -> post.json().path("type").asString())
                .containsExactly("alert.opened", "alert.resolved");
        assertThat(posts.get(1).json().at("/data/first_at"))
                .isEqualTo(posts.get(0).json().at("/data/first_at"));
        for (Receiver.Post post : posts) {
            assertThat(post.header("webhook-signature"))
                    .isEqualTo(new Webhook(TestHub.ALERTS_SECRET)
                            .sign(
                                    post.header("webhook-id"),
                                    Long.parseLong(post.header("webhook-timestamp")),
                                    post.body()));
        }

        makeADeadLetter();
        awaitOpen("dead_letters all");
        eventually(() -> assertThat(postsOf("dead_letters")).hasSize(3));
        assertThat(postsOf("dead_letters").get(2).json().at("/data/first_at").asString())
                .isEqualTo(hub.clock.instant().toString());
    }

    @Test
    void aPostThatFailsIsTriedAgainUnderItsIdAndNoPauseHoldsIt() {
        makeADeadLetter();
        admin.post("/admin/v1/pause", "{'class': 'normal'}");
        hub.receiver.answerWith(500, 1);
        awaitOpen("dead_letters all");
        eventually(() -> assertThat(
                        hub.countCallbacks("data::json ->> 'reason' = 'http_500' AND data LIKE '%dead_letters%'"))
                .isOne());

        hub.receiver.answerWith(204, 0);
        hub.advance(Duration.ofMinutes(1));

        eventually(() -> assertThat(hub.countCallbacks("true")).isZero());
        assertThat(postsOf("dead_letters").stream()
                        .map(post -> post.header("webhook-id"))
                        .toList())
                .hasSize(2)
                .containsOnly(postsOf("dead_letters").get(0).header("webhook-id"));
    }

    private void sendLate(int count) {
        admin.post("/admin/v1/pause", "{'class': 'transactional'}");
        Sent sent = shop.sendCode("plain", phones(0, count));
        sent.awaitAll("PLANNED", count);
        hub.advance(Duration.ofSeconds(3));
        admin.post("/admin/v1/resume", "{'class': 'transactional'}");
        sent.awaitAll("DELIVERED", count);
    }

    @Test
    void codesThatAreSlowAlertOnceTheyAreMoreThanTwo() {
        sendLate(2);
        assertThat(runWatchdog()).doesNotContain("otp_slow sms.transactional");

        sendLate(1);

        awaitOpen("otp_slow sms.transactional");
        awaitResolved("otp_slow sms.transactional");
    }

    @Test
    void theWaitThatATypeAsksForBeforeItsFallbackIsNoSlowness() {
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));
        Scrape before = Scrape.of(hub);
        shop.sendCode("hasty", withEmail(PHONE)).await("PROVIDER_ACCEPTED");

        hub.advance(Duration.ofSeconds(31));

        String[] inTime = {"lane=email.transactional", "le=2.0"};
        eventually(() -> assertThat(Scrape.of(hub).sum("barid_hand_over_seconds_bucket", inTime))
                .isEqualTo(before.sum("barid_hand_over_seconds_bucket", inTime) + 1));
    }

    @Test
    void aStoppedLaneAlertsAndShowsInHealthAndItsAge() throws Exception {
        var routes = hub.bean(CamelContext.class).getRouteController();
        routes.stopRoute("sms.transactional");
        Sent sent;
        try {
            sent = shop.sendCode("plain", PHONE).await("PLANNED");
            eventually(() -> {
                hub.clock.advance(Duration.ofSeconds(75));
                assertThat(runWatchdog()).contains("lane_stalled sms.transactional", "route_stopped sms.transactional");
            });

            awaitHealth("DEGRADED");
            assertThat(health().at("/components/routes/details/stopped/0")).isEqualTo("sms.transactional");
            assertThat(admin.unchecked("GET", "/actuator/health/readiness", "").status())
                    .isEqualTo(200);
            assertThat(Scrape.of(hub).sum("barid_lane_oldest_age_seconds", "lane=sms.transactional"))
                    .isGreaterThanOrEqualTo(75);
        } finally {
            routes.startRoute("sms.transactional");
        }

        sent.await("DELIVERED");
        awaitResolved("lane_stalled sms.transactional");
        assertThat(runWatchdog()).doesNotContain("route_stopped sms.transactional");
        awaitHealth("UP");
    }

    @Test
    void anOperatorsPauseIsNoAlertButTheCodesThatExpireInItAre() {
        admin.post("/admin/v1/providers/twilio/pause", "");
        Sent sent = shop.sendCode("auth.otp", PHONE).await("PLANNED");
        runWatchdog();
        hub.advance(Duration.ofMinutes(2));
        assertThat(runWatchdog()).doesNotContain("lane_stalled sms.transactional", "account_paused twilio");

        hub.advance(Duration.ofMinutes(4));

        sent.await("EXPIRED expired");
        awaitOpen("transactional_expired sms.transactional");
        awaitResolved("transactional_expired sms.transactional");
    }

    @Test
    void unknownsAlert() {
        twilio.setFaults(Faults.NONE.withServerError(504));

        shop.sendCode("plain", phones(0, 3)).awaitAll("UNKNOWN", 3);
        twilio.setFaults(Faults.NONE);

        awaitOpen("unknown_outcomes twilio");
        awaitResolved("unknown_outcomes twilio");
    }

    @Test
    void aPausedAccountStaysAnAlertWithNoCallToRaiseItUntilItIsResumed() {
        twilio.setFaults(Faults.NONE.withRefusedLogin(true));
        Sent sent = shop.sendCode("plain", PHONE).await("PLANNED account_incident");
        sent.steer("cancel");
        sent.await("SUPPRESSED cancelled");
        awaitOpen("account_paused twilio");

        hub.advance(Duration.ofMinutes(30));
        assertThat(runWatchdog()).contains("account_paused twilio");

        admin.post("/admin/v1/providers/twilio/resume", "");
        awaitResolved("account_paused twilio");
    }

    @Test
    void anOpenBreakerStaysAnAlertUntilItCloses() {
        twilio.setFaults(Faults.NONE.withServerError(503));
        shop.sendCode("once", phones(0, 20)).awaitAll("DEAD_LETTER", 20);
        awaitOpen("breaker_open twilio");
        hub.advance(Duration.ofMinutes(30));
        assertThat(runWatchdog()).contains("breaker_open twilio");

        twilio.setFaults(Faults.NONE);
        Sent trials = shop.sendCode("plain", phones(20, 3));
        eventually(() -> {
            hub.advance(Duration.ofSeconds(6));
            assertThat(trials.counts()).isEqualTo(Map.of("DELIVERED", 3));
        });

        awaitResolved("breaker_open twilio");
    }

    @Test
    void anEventsAlertResolvesAnHourAfterItLastHappened() {
        hub.bean(Alerts.class).raise(Alert.Kind.NO_ROUTE, "far", "A sender cannot reach a country");
        assertThat(runWatchdog()).contains("no_route far");

        hub.advance(Duration.ofMinutes(59));
        assertThat(runWatchdog()).contains("no_route far");
        hub.advance(Duration.ofMinutes(1));
        assertThat(runWatchdog()).doesNotContain("no_route far");
    }
}
