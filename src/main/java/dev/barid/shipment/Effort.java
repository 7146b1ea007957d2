package dev.barid.shipment;

import dev.barid.dispatch.retry.Tries;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An errand that is under way.
 *
 * @param cohort set while a bad record is being looked for: it then travels only with those that have the same
 * @param batch the call that it is in now
 */
public record Effort(
        Errand errand,
        Instant since,
        Instant dueAt,
        Tries tries,
        @Nullable UUID cohort,
        @Nullable UUID batch) {

    static Effort begin(Errand errand, Instant now) {
        return new Effort(errand, now, now, Tries.NONE, null, null);
    }

    Effort as(Errand next) {
        return new Effort(next, since, dueAt, tries, cohort, batch);
    }

    Effort since(Instant time) {
        return new Effort(errand, time, dueAt, tries, cohort, batch);
    }

    Effort dueAt(Instant time) {
        return new Effort(errand, since, time, tries, cohort, batch);
    }

    Effort with(Tries counted) {
        return new Effort(errand, since, dueAt, counted, cohort, batch);
    }

    Effort among(@Nullable UUID others) {
        return new Effort(errand, since, dueAt, tries, others, batch);
    }

    Effort in(@Nullable UUID call) {
        return new Effort(errand, since, dueAt, tries, cohort, call);
    }
}
