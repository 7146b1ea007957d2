package dev.barid.delivery.search;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.recipient.IdentityHash;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Lists deliveries by user or address, newest first. An address also finds what went to its holder on other channels.
 * Each {@code OFFSET 0} keeps the planner from walking the primary key back through all of history.
 */
@Component
public class DeliverySearchStore {
    private static final String IN_HISTORY = """
            SELECT id FROM deliveries_to_user(:user)
            UNION SELECT id FROM unnest(:hashes::text[]) AS wanted, deliveries_to_address(wanted)
            UNION SELECT id FROM unnest(:hashes::text[]) AS wanted, deliveries_holding_address(wanted)
            """;

    /**
     * Ready work has no index by person, as each delivery would pay for it. Deferred work, of which there can be far more,
     * has. Its keys are written as ranges with an order, or a plan that was made for an empty table may take the wrong index.
     */
    private static final String PENDING = """
            SELECT id FROM (
                SELECT id, tenant, user_id FROM (
                    SELECT id, tenant, user_id, group_id, address_hashes FROM work WHERE turn IS NOT NULL OFFSET 0) AS ready
                WHERE group_id IS NOT NULL AND (user_id = :user OR string_to_array(address_hashes, ' ') && :hashes::text[])
                UNION ALL (%1$s AND user_id BETWEEN :user AND :user ORDER BY user_id)
                UNION ALL SELECT held.* FROM unnest(:hashes::text[]) AS wanted, LATERAL (
                    (%1$s AND split_part(address_hashes, ' ', 1) BETWEEN wanted AND wanted
                     ORDER BY split_part(address_hashes, ' ', 1))
                    UNION ALL
                    (%1$s AND address_hashes LIKE '%% %%' AND split_part(address_hashes, ' ', 2) BETWEEN wanted AND wanted
                     ORDER BY split_part(address_hashes, ' ', 2))) AS held
                OFFSET 0) AS pending
            """.formatted(
                    "SELECT id, tenant, user_id FROM work WHERE turn IS NULL AND route IS NOT NULL AND group_id IS NOT NULL");

    private final JdbcClient jdbc;

    DeliverySearchStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Of any tenant. The text may be a user's id, or a provider's id for a message. */
    public List<UUID> matching(String text, Collection<String> addressHashes, int limit) {
        return ids(jdbc.sql(IN_HISTORY + "UNION SELECT id FROM deliveries_with_message_id(:user) UNION " + PENDING
                        + "ORDER BY id DESC LIMIT :limit")
                .param("user", text)
                .param("hashes", SqlArrays.texts(addressHashes))
                .param("limit", limit));
    }

    /** For a user, it leaves out what went to other users at the same address. */
    public List<UUID> ofPerson(
            String tenant, @Nullable String userId, Collection<String> addressHashes, UUID before, int limit) {
        return ids(jdbc.sql(
                        """
                        (SELECT id FROM (SELECT id FROM (%1$s OFFSET 0) AS every WHERE id < :before ORDER BY id DESC OFFSET 0) AS found,
                             LATERAL (SELECT tenant, user_id FROM first_outcome WHERE id = found.id OFFSET 0) AS plan
                         WHERE %3$s ORDER BY id DESC LIMIT :limit)
                        UNION %2$s WHERE %3$s AND id < :before
                        ORDER BY id DESC LIMIT :limit
                        """.formatted(IN_HISTORY, PENDING, "tenant = :tenant AND (user_id <> :user::text) IS NOT TRUE"))
                .param("tenant", tenant)
                .param("user", userId)
                .param("hashes", SqlArrays.texts(addressHashes))
                .param("before", before)
                .param("limit", limit));
    }

    /** Any finished delivery of the tenant to this very address. */
    Optional<UUID> anyTo(IdentityHash address) {
        return ids(jdbc.sql("""
                        SELECT id FROM deliveries_to_address(:hash) AS found,
                            LATERAL (SELECT tenant FROM first_outcome WHERE id = found.id OFFSET 0) AS plan
                        WHERE tenant = :tenant LIMIT 1
                        """).param("hash", address.hash()).param("tenant", address.tenant())).stream()
                .findFirst();
    }

    private static List<UUID> ids(JdbcClient.StatementSpec statement) {
        return statement.query(Row.mapper(row -> row.id("id"))).list();
    }
}
