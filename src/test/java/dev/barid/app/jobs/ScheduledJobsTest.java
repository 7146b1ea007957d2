package dev.barid.app.jobs;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.HubTest;
import org.apache.camel.CamelContext;
import org.apache.camel.Route;
import org.junit.jupiter.api.Test;

class ScheduledJobsTest extends HubTest {
    @Test
    void theHeartbeatGoesOnAndIsNoRouteThatAnOperatorCouldStop() {
        hub.jdbc()
                .sql("UPDATE node SET seen_at = now() - interval '10 minutes'")
                .update();

        eventually(() -> assertThat(hub.count("node WHERE seen_at > now() - interval '5 minutes'"))
                .isOne());
        assertThat(hub.bean(CamelContext.class).getRoutes())
                .filteredOn(route -> route.getEndpoint().getEndpointUri().startsWith("timer:"))
                .extracting(Route::getId)
                .contains("campaigns.timer")
                .allMatch(id -> id.matches("(campaigns|look-up|tracking-poll|drop)\\..+"));
    }
}
