package dev.barid.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.HubTest;
import org.junit.jupiter.api.Test;

class ReportPagesTest extends HubTest {
    private final ConsoleSession admin = ConsoleSession.as(hub, "admin");

    @Test
    void reportsShowEachGroupWithItsRates() {
        assertThat(admin.text("/console/reports?tenant=unserved")).contains("No delivery was made");
        shop.sendCode("plain", PHONE).await("DELIVERED");

        assertThat(admin.text("/console/reports?by=provider&step=day&tenant=shop"))
                .containsSubsequence("By provider", "twilio 1 100%", "Over time");
        assertThat(admin.get("/console/reports?by=colour").statusCode()).isEqualTo(422);
    }
}
