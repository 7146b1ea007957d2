package dev.barid.reporting;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.barid.infra.EnumNames;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The span of one row of a report. Days are those of UTC. */
public enum ReportStep {
    HOUR(ChronoUnit.HOURS, 24, 90),
    DAY(ChronoUnit.DAYS, 30, 400);

    private final ChronoUnit unit;
    private final int shownByDefault;
    private final int daysKept;

    ReportStep(ChronoUnit unit, int shownByDefault, int daysKept) {
        this.unit = unit;
        this.shownByDefault = shownByDefault;
        this.daysKept = daysKept;
    }

    public Duration length() {
        return unit.getDuration();
    }

    public int daysKept() {
        return daysKept;
    }

    Duration defaultSpan() {
        return length().multipliedBy(shownByDefault);
    }

    /** The start of the step that holds this time. */
    Instant startOf(Instant time) {
        return time.truncatedTo(unit);
    }

    public Instant roundUp(Instant time) {
        return startOf(time.minusNanos(1)).plus(length());
    }

    public Instant oldestKept(Instant now) {
        return startOf(now.minus(Duration.ofDays(daysKept)));
    }

    @JsonValue
    @Override
    public String toString() {
        return EnumNames.of(this);
    }
}
