package dev.barid.policy;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.barid.simulator.core.faults.Faults;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The tenant is in Kolkata, and quiet from 21:00 to 08:00. */
class QuietHoursTest extends HubTest {
    private static final ZoneId KOLKATA = ZoneId.of("Asia/Kolkata");

    private final Api night = hub.as("night");

    private static LocalTime wakeTime(JsonNode delivery, ZoneId zone) {
        return LocalTime.ofInstant(
                Instant.parse(delivery.path("next_attempt_at").asString()), zone);
    }

    @Test
    void theNightIsTheRecipientsAndTheMorningIsJittered() {
        hub.advanceTo(LocalTime.of(22, 0), KOLKATA);
        night.given("PUT", "/v1/users/abroad", "{'phone': '+447400900001', 'time_zone': 'Etc/UTC'}");
        night.given(
                "PUT",
                "/v1/users/owl",
                "{'phone': '+447400900002', 'quiet_hours': {'start': '02:00', 'end': '11:00'}}");

        night.sendCode("single", "'abroad'", "'owl'").await("DELIVERED", "DELIVERED");
        night.sendCode("auth.otp", PHONE).await("DELIVERED");
        night.sendCode("plain", PHONE).await("SUPPRESSED quiet_hours");
        Sent visiting = night.sendCode("steps", "{'user_id': 'abroad', 'time_zone': 'Asia/Kathmandu'}")
                .await("PLANNED quiet_hours");
        Sent guests = night.sendCode("single", phones(0, 20));
        hub.settle();

        assertThat(wakeTime(visiting.delivery(), ZoneId.of("Asia/Kathmandu")))
                .isBetween(LocalTime.of(8, 0), LocalTime.of(8, 10));
        assertThat(guests.deliveries().stream()
                        .map(delivery -> wakeTime(delivery, KOLKATA))
                        .distinct())
                .hasSizeGreaterThan(15)
                .allSatisfy(time -> assertThat(time).isBetween(LocalTime.of(8, 0), LocalTime.of(8, 10)));

        hub.advanceTo(LocalTime.of(7, 59), KOLKATA);
        assertThat(guests.counts()).containsOnly(entry("PLANNED", 20));
        hub.advance(Duration.ofMinutes(11));
        guests.awaitAll("DELIVERED", 20);
    }

    @Test
    void aRetryOrABacklogThatRunsIntoTheNightWaitsAndItsFallbackWithIt() {
        hub.advanceTo(LocalTime.of(20, 59, 30), KOLKATA);
        twilio.setFaults(Faults.NONE.withThrottledShare(1).withRetryAfter("40"));
        Sent retried = night.sendCode("patient", withEmail(PHONE)).await("PLANNED throttled");
        hub.admin().post("/admin/v1/pause", "{'class': 'bulk'}");
        Sent backlog = night.send(
                "{'notification_type': 'offer', 'template_params': {'firstName': 'Sam'}, 'recipients': [{'phone': '"
                        + PHONE + "'}]}");
        twilio.setFaults(Faults.NONE);

        hub.advance(Duration.ofSeconds(50));
        hub.admin().post("/admin/v1/resume", "{'class': 'bulk'}");
        backlog.await("PLANNED quiet_hours");
        retried.await("PLANNED quiet_hours");
        hub.advanceTo(LocalTime.of(7, 0), KOLKATA);

        assertThat(retried.states()).containsExactly("PLANNED quiet_hours");
        assertThat(twilio.calls()).hasSize(1);
        hub.advanceTo(LocalTime.of(8, 10), KOLKATA);
        backlog.await("DELIVERED");
        eventually(() -> assertThat(retried.states()).startsWith("DELIVERED"));
    }
}
