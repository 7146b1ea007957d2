package dev.barid.cli.remote;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.faults.Faults;
import dev.barid.testing.HubTest;
import dev.barid.testing.Shipped;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** A provider asks for a wait of six hours, and every place where an operator looks says so. */
class LongWaitTest extends HubTest {
    private static final Faults DAILY_LIMIT = Faults.NONE.withThrottledShare(1).withRetryAfter("21600");

    private JsonNode row(String list, String key, String name) {
        return hub.admin()
                .get("/admin/v1/" + list)
                .json()
                .path("data")
                .valueStream()
                .filter(row -> row.path(key).asString().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private RemoteCommandResult status() {
        return RemoteCommandResult.of(
                new StatusCommand(),
                RemoteCommandResult.pipe(
                        Map.of(
                                "BARID_MANAGEMENT_URL",
                                hub.managementUrl().toString(),
                                "BARID_PASSWORD",
                                "admin-password"),
                        ""));
    }

    private void showsEverywhere(String account, String lane) {
        eventually(() -> assertThat(hub.alerts()).contains("account_paused " + account));
        JsonNode provider = row("providers", "account", account);
        assertThat(provider.path("state").asString()).isEqualTo("PAUSED");
        assertThat(provider.path("reason").asString()).contains("throttled", "6 h");
        assertThat(row("lanes", "lane", lane).at("/time_to_drain/seconds").asLong())
                .isBetween(21_600L, 21_660L);
        RemoteCommandResult status = status();
        assertThat(status.code()).isOne();
        assertThat(status.out()).contains(lane, "at least 6 h, as " + account + " asked to wait");
        assertThat(hub.admin().unchecked("GET", "/console", "").text())
                .contains("It asked the hub to wait, for another 6 h", "as " + account + " asked to wait");
    }

    @Test
    void aTrackingProvidersDailyLimit() {
        hub.simulator.afterShip().setFaults(DAILY_LIMIT);
        Shipped shipped = Shipped.send(hub.as("duo"), "LV10000001", "").await("PENDING throttled");

        showsEverywhere("aftership", "tracking.live");
        assertThat(row("tracking", "account", "aftership")
                        .at("/registration/time_to_drain/seconds")
                        .asLong())
                .isBetween(21_600L, 21_660L);

        hub.simulator.afterShip().setFaults(Faults.NONE);
        hub.advance(Duration.ofMinutes(361));
        shipped.await("REGISTERED");
        eventually(() -> assertThat(status().code()).isZero());
    }

    @ParameterizedTest
    @CsvSource({"plain, sms.transactional", "news, sms.bulk"})
    void aMessageProvidersDailyLimit(String type, String lane) {
        twilio.setFaults(DAILY_LIMIT);
        shop.sendCode(type, PHONE).await("PLANNED throttled");

        showsEverywhere("twilio", lane);
    }
}
