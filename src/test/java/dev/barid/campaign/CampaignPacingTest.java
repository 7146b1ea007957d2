package dev.barid.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.audience.AudienceOffset;
import dev.barid.notification.model.ControlState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class CampaignPacingTest {
    private static final Instant NOW = Instant.parse("2026-11-27T09:00:00Z");
    private static final Instant EXPIRY = Instant.parse("2026-11-27T12:00:00Z");

    @Test
    void aCampaignSleepsUntilItsNextZoneIsDue() {
        Instant due = EXPIRY.minusSeconds(60);

        assertThat(nextRunWithAZoneDueAt(due)).contains(due);
    }

    @Test
    void aCampaignEndsAtItsExpiryThoughAZoneWouldBeDueOnlyLater() {
        assertThat(nextRunWithAZoneDueAt(EXPIRY.plus(Duration.ofHours(5)))).contains(EXPIRY);
    }

    private static Optional<Instant> nextRunWithAZoneDueAt(Instant due) {
        var schedule = new Schedule(NOW, null, null, Schedule.IfPast.SUPPRESS, Duration.ZERO, Duration.ZERO, EXPIRY);
        List<ZoneCursor> cursors = List.of(new ZoneCursor(
                UUID.randomUUID(),
                new AudienceOffset(UUID.randomUUID(), "America/Denver", 0),
                new SpreadTimetable(due, Duration.ZERO, 1),
                false));
        return new CampaignPacing(ControlState.ACTIVE, schedule, EXPIRY, cursors, NOW).nextRun(cursors);
    }
}
