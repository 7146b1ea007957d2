package dev.barid.console;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.time.Duration;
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
                        "Late sms.transactional Its oldest work has waited 2 min.", "Paused all work of shop", "Lanes");

        admin.submit("/console/resume", "tenant=shop");
        sent.await("DELIVERED");
        eventually(() -> {
            hub.bean(ClusterMetrics.class).save();
            assertThat(admin.text("/console")).contains("Over target", "more than one in a hundred took over 2 s");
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
                        "The provider refused it",
                        "Drop failed shop A file was refused.",
                        "Lanes")
                .containsOnlyOnce("Account paused")
                .doesNotContain("All well");
    }
}
