package dev.barid.dispatch;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One kind's work that was given up on and can be replayed. */
public interface DeadLetters {
    record DeadLetter(
            UUID id,
            Lane lane,
            String tenant,
            String reason,
            @Nullable String account,
            int attemptCount,
            boolean possiblySent,
            @Nullable UUID fallbackId,
            Instant expiresAt) {}

    /** A null, or no ids, matches all. */
    record Filter(
            List<UUID> ids,
            @Nullable String tenant,
            @Nullable String lane,
            @Nullable String account,
            @Nullable String reason) {}

    /** In the order of their ids. */
    List<DeadLetter> list(Filter filter, UUID after, int limit);

    /** Makes them ready again with their ids and expiry, to pass policy and the budget like any other. It leaves those that a fallback stands in for. */
    int replay(Filter filter);

    int discard(Filter filter);
}
