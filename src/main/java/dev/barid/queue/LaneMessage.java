package dev.barid.queue;

import java.time.Duration;
import java.util.List;
import java.util.UUID;

/**
 * A lane message: references to a set of work for one account.
 *
 * @param number written on each row too, so that a stale or doubled message claims nothing
 * @param trial goes to an account that is paused or failing, to see whether it has recovered
 */
public record LaneMessage(Lane lane, String account, long number, boolean trial, List<UUID> ids) {
    /** Work that is unclaimed after this long was lost on the way, and is released again. */
    public static final Duration LEASE = Duration.ofSeconds(5);

    public LaneMessage of(List<UUID> someIds) {
        return new LaneMessage(lane, account, number, trial, someIds);
    }
}
