package dev.barid.queue;

import dev.barid.account.Account;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Row;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The waiting work of one kind, such as deliveries. It keeps its own rows, and the dispatcher decides when each is sent. */
public interface WorkQueue {
    /** Its lanes, each with the accounts that may serve it, as the configuration now has them. */
    Map<Lane, List<Account>> lanes();

    /** Acts on every lease and due time of a class that has passed, and names the lanes that have work ready. */
    Set<Lane> advance(TrafficClass trafficClass);

    List<FairnessKey> readyKeys(Lane lane);

    /** For each account, how many releases still have unclaimed work. */
    Map<String, Integer> openLaneMessages(Lane lane);

    /** Takes each flow's next work, up to its quota, and queues under {@code release} what policy lets through. */
    Picked dispatch(LaneMessage laneMessage, Map<FairnessKey, Integer> quotas);

    /** Finds new accounts for work whose own have all left the configuration. Work that has only one is never ready without it. */
    default void reassign(Lane lane, FairnessKey fairnessKey) {}

    /** Commits, before any call, that those still queued under the release are being sent. */
    List<Job> claim(LaneMessage laneMessage, Duration lease);

    /** Makes ready again those still queued under the release. */
    void requeue(LaneMessage laneMessage);

    void record(TrafficClass trafficClass, List<CallResult> callResults);

    Depth depth(Lane lane);

    /** Work that is under way and not yet ready, such as the rest of a running campaign. */
    default long upcoming(Lane lane) {
        return 0;
    }

    /** @param drained the flows that had less than their quota */
    record Picked(List<UUID> queued, Set<FairnessKey> drained) {}

    /**
     * Counts stop at {@link #MOST_COUNTED}, so that asking costs little whatever the backlog.
     *
     * @param oldest when the longest-waiting ready work was made
     */
    record Depth(
            long ready, long queued, long sending, @Nullable Instant oldest) {
        public static final int MOST_COUNTED = 100_000;

        /** With the lowest ready id as {@code oldest}. */
        public static Depth read(Row row) throws SQLException {
            return new Depth(
                    row.bigint("ready"),
                    row.bigint("queued"),
                    row.bigint("sending"),
                    Optional.ofNullable(row.idOrNull("oldest")).map(Ids::timeOf).orElse(null));
        }
    }
}
