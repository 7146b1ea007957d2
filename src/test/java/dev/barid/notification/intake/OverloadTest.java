package dev.barid.notification.intake;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.TrafficClass;
import dev.barid.queue.Lane;
import dev.barid.queue.LaneLag;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OverloadTest extends HubTest {
    /** No consumer has this lane, so only the test reports on it. */
    private static final Lane BEHIND = new Lane("test", TrafficClass.TRANSACTIONAL);

    /** It is invalid, and so uses the tenant's allowance without making work. */
    private static final String LARGE = "{'notification_type': 'plain', 'recipients': [" + "{},".repeat(999) + "{}]}";

    @Test
    void aNodeThatIsBehindRefusesOnlyTheTenantThatFloodsItAndOnlyUntilItHasCaughtUp() {
        LaneLag lag = hub.bean(LaneLag.class);
        try {
            eventually(() -> {
                lag.claimed(BEHIND, Stream.of(Instant.EPOCH), hub.clock.instant());
                Api.Answer answer = shop.post("/v1/notifications", LARGE);
                assertThat(answer.status()).isEqualTo(429);
                assertThat(answer.headers().firstValue("Retry-After")).contains("1");
            });
            hub.as("limited").sendCode("plain", PHONE).await("DELIVERED");
        } finally {
            lag.emptied(BEHIND);
        }

        assertThat(shop.post("/v1/notifications", LARGE).status()).isEqualTo(422);
        hub.clock.advance(Duration.ofSeconds(30));
    }
}
