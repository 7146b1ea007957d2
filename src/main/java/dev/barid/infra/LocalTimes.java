package dev.barid.infra;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.List;

/** Converts local times, which a daylight saving change can skip or repeat. */
public final class LocalTimes {
    private LocalTimes() {}

    /** Returns both instants of a repeated time, in order, and for a skipped time the first valid one after it. */
    public static List<Instant> instantsOf(LocalDateTime time, ZoneId zone) {
        ZoneRules rules = zone.getRules();
        List<ZoneOffset> offsets = rules.getValidOffsets(time);
        return offsets.isEmpty()
                ? List.of(rules.getTransition(time).getInstant())
                : offsets.stream().map(time::toInstant).sorted().toList();
    }
}
