package dev.barid.queue;

import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One call to make, for one tenant. */
public interface Job {

    /** The ids of the work that the call carries. */
    List<UUID> work();

    String tenant();

    /**
     * Starts the call without blocking. The future may complete on an event loop.
     *
     * @param workers for a call that has to block
     */
    CompletableFuture<CallOutcome> call(CallGate gate, Executor workers);

    /** What the id of its work is called in the log. */
    default String idName() {
        return "work_id";
    }

    /** The sender whose own limit applies, if there is one. */
    default @Nullable String sender() {
        return null;
    }

    /** What it takes of that limit. */
    default int senderUnits() {
        return items();
    }

    /** The messages or records in it. */
    default int items() {
        return work().size();
    }

    /** About how much memory it holds until its result is recorded. */
    default long bytes() {
        return 0;
    }

    /** When each item was asked for, where the time from then until the call is worth a figure. */
    default List<Instant> requestedAt() {
        return List.of();
    }
}
