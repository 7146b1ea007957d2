package dev.barid.queue;

import dev.barid.infra.db.SqlArrays;
import java.sql.Types;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Work of one kind that has run out of attempts, and can be replayed. */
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
            @Nullable Instant expiresAt) {}

    /** A null, or no ids, matches all. */
    record Filter(
            List<UUID> ids,
            @Nullable String tenant,
            @Nullable String lane,
            @Nullable String account,
            @Nullable String reason) {
        /** Gives a statement each of these under its name. */
        public JdbcClient.StatementSpec bindTo(JdbcClient.StatementSpec statement) {
            return statement
                    .param("ids", SqlArrays.ids(ids))
                    .param("tenant", tenant, Types.VARCHAR)
                    .param("lane", lane, Types.VARCHAR)
                    .param("account", account, Types.VARCHAR)
                    .param("reason", reason, Types.VARCHAR);
        }
    }

    /** In the order of their ids. */
    List<DeadLetter> list(Filter filter, UUID after, int limit);

    /** Makes them ready again with their ids and expiry, to pass policy and the budget like any other. It leaves those that a fallback stands in for, and does not count those that have expired. */
    int replay(Filter filter);

    int discard(Filter filter);
}
