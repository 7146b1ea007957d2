package dev.barid.dispatch;

import java.time.Duration;
import java.util.List;
import java.util.UUID;

/**
 * A lane message: references to a set of work for one account.
 *
 * @param number written on each row too, so that a stale or doubled message claims nothing
 * @param trial goes to an account that is paused or failing, to see whether it has recovered
 */
public record Release(Lane lane, String account, long number, boolean trial, List<UUID> ids) {
    /** A consumer waits this long for capacity, then hands back what is left. */
    public static final Duration PATIENCE = Duration.ofSeconds(2);
    /** Work that is unclaimed after this long was lost on the way, and is released again. */
    public static final Duration LEASE = Duration.ofSeconds(5);

    public Release of(List<UUID> someIds) {
        return new Release(lane, account, number, trial, someIds);
    }
}
