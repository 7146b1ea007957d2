package dev.barid.console;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.account.health.AccountHealth;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Ids;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.monitoring.StoppedRouteStore;
import dev.barid.provider.spi.Failure;
import dev.barid.ratelimit.NodeHeartbeats;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OverviewPagesTest extends HubTest {
    private final ConsoleSession admin = ConsoleSession.as(hub, "admin");

    @Test
    void aPauseOfTheWholeHubShowsOnceAndOnlyItsOwnButtonEndsIt() {
        hub.admin().given("POST", "/admin/v1/hub/pause", "");
        assertThat(admin.text("/console"))
                .containsOnlyOnce("The whole hub Nothing is sent")
                .doesNotContain("Account paused");

        admin.submit("/console/accounts/twilio/resume", "");
        assertThat(admin.text("/console")).contains("twilio stays paused with the whole hub");

        admin.submit("/console/hub/resume", "");
        shop.sendCode("plain", PHONE).await("DELIVERED");
    }

    @Test
    void aDeliveryThatWaitsNamesThePauseThatHoldsIt() {
        admin.submit("/console/pause", "tenant=shop&class=");
        Sent sent = shop.sendCode("plain", PHONE).await("PLANNED");
        hub.advance(Duration.ofMinutes(2));

        assertThat(admin.text("/console/deliveries/"
                        + sent.delivery().path("delivery_id").asString()))
                .contains("It has not been sent yet.", "This work is on hold: paused by admin.");
        assertThat(admin.text("/console"))
                .containsSubsequence(
                        "Paused all work of shop", "Late sms.transactional Its oldest work has waited 2 min.", "Lanes");

        admin.submit("/console/resume", "tenant=shop");
        sent.await("DELIVERED");
        eventually(() -> {
            hub.bean(ClusterMetrics.class).save();
            assertThat(admin.text("/console"))
                    .contains("Over target", "All well")
                    .doesNotContain("Slow Login codes");
        });
    }

    @Test
    void anAccountThatItsProviderRefusesComesFirstAndOnce() {
        hub.bean(Alerts.class).raise(Alert.Kind.DROP_FAILED, "shop", "A file was refused");
        twilio.setFaults(Faults.NONE.withRefusedLogin(true));
        shop.sendCode("plain", PHONE);

        eventually(() -> assertThat(hub.alerts()).contains("account_paused twilio", "drop_failed shop"));

        assertThat(admin.text("/console"))
                .containsSubsequence(
                        "Account paused twilio",
                        "Twilio rejected the credentials (error 20003).",
                        "providers/twilio.yaml",
                        "Drop failed shop A file was refused.",
                        "Lanes")
                .containsOnlyOnce("Account paused")
                .doesNotContain("All well");
    }

    @Test
    void aRefusalThatNothingHasTriedLatelyIsNoLongerRed() {
        twilio.setFaults(Faults.NONE.withRefusedLogin(true));
        Sent sent = shop.sendCode("auth.otp", PHONE);
        eventually(() -> assertThat(admin.get("/console").body()).contains("badge bad\">Account paused"));

        hub.advance(Duration.ofMinutes(6));
        sent.await("EXPIRED expired");
        hub.advance(Duration.ofMinutes(1));

        assertThat(admin.get("/console").body()).contains("badge warn\">Account paused", "it may be mended already");
    }

    @Test
    void aStoppedLaneIsNeverKeepingUpAndItsEntryGoesWithItsStart() throws Exception {
        hub.withRouteStopped("sms.bulk", () -> {
            shop.sendCode("news", phones(0, 3));
            hub.bean(Alerts.class).raiseCondition(Alert.Kind.ROUTE_STOPPED, "sms.bulk", "Stopped on a node");
            hub.bean(Alerts.class).save();

            eventually(() -> assertThat(admin.text("/console"))
                    .containsSubsequence("Route stopped sms.bulk", "Lanes", "sms.bulk Stopped 3", "not while stopped"));
            assertThat(admin.get("/console").body()).containsPattern("state[^\"]*waiting[^\"]*sms[^\"]*bulk\">3<");
        });

        assertThat(admin.text("/console")).doesNotContain("Route stopped", "sms.bulk Stopped");
    }

    @Test
    void aRouteThatIsStoppedOnAnotherNodeShowsHereToo() throws Exception {
        var store = hub.bean(StoppedRouteStore.class);
        hub.withRouteStopped("fanout.bulk", () -> {
            store.reportOwn();
            // A copy of this node's row stands for another node, which sends nothing and stays alive for the test.
            hub.jdbc()
                    .sql("""
                            INSERT INTO node (id, seen_at, roles, stopped_routes)
                            SELECT ?, seen_at + interval '10 minutes', '{api}', stopped_routes FROM node WHERE id = ?
                            """)
                    .params(Ids.MIN, hub.bean(NodeHeartbeats.class).id())
                    .update();
        });
        try {
            assertThat(admin.text("/console")).contains("Route stopped fanout.bulk", "fanout.bulk Stopped");
        } finally {
            hub.jdbc().sql("DELETE FROM node WHERE id = ?").param(Ids.MIN).update();
        }
    }

    @Test
    void aConditionThatItsCheckNoLongerFindsHasEndedThoughItsAlertIsOpen() {
        hub.bean(Alerts.class).raiseCondition(Alert.Kind.TRANSACTIONAL_EXPIRED, "sms.transactional", "2 expired");
        hub.bean(Alerts.class).raiseCondition(Alert.Kind.BROKER_DOWN, "broker", "A node cannot reach the broker");
        hub.bean(Alerts.class).save();
        assertThat(admin.text("/console"))
                .containsSubsequence("Broker down", "Start Artemis", "2 expired", "See the messages")
                .doesNotContain("All well");

        hub.advance(Duration.ofSeconds(25));

        assertThat(admin.text("/console")).containsSubsequence("All well", "Alerts that have ended", "Broker down");
    }

    @Test
    void anOpenBreakerSaysHowTheCallsFail() {
        AccountHealth health = hub.bean(AccountHealth.class);
        Account account = hub.bean(Accounts.class).named("twilio").orElseThrow();

        IntStream.range(0, 20)
                .forEach(call -> health.observe(
                        account, "shop", TrafficClass.BULK, false, Failure.UNAVAILABLE.outcome("no_connection")));

        assertThat(admin.text("/console"))
                .containsSubsequence(
                        "Account failing twilio Twilio could not be reached.", "Next:", "providers/twilio.yaml");
    }

    @Test
    void aLaneWhoseOnlyAccountIsPausedSaysSo() {
        admin.submit("/console/accounts/smtp/pause", "");

        assertThat(admin.text("/console")).containsSubsequence("email.transactional No account", "Idle lanes");
    }
}
