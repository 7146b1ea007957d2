package dev.barid.infra;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.List;

/** Times as people read them, which a zone's clock changes can skip or repeat. */
public final class LocalTimes {
    private LocalTimes() {}

    /** In order. A skipped time is the first valid one after it, and a repeated time comes twice. */
    public static List<Instant> instantsOf(LocalDateTime time, ZoneId zone) {
        ZoneRules rules = zone.getRules();
        List<ZoneOffset> offsets = rules.getValidOffsets(time);
        return offsets.isEmpty()
                ? List.of(rules.getTransition(time).getInstant())
                : offsets.stream().map(time::toInstant).sorted().toList();
    }
}
