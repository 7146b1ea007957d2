package dev.barid.delivery.search;

import dev.barid.delivery.DeliveryKey;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.Shards;
import dev.barid.infra.db.SqlArrays;
import dev.barid.recipient.IdentityHash;
import java.sql.Types;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.namedparam.MapSqlParameterSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Lists deliveries by user or address, newest first. An address also finds what went to its holder on other channels.
 * Each {@code OFFSET 0} keeps the planner from walking the primary key back through all of history.
 */
@Component
public class DeliverySearchStore {
    private static final String IN_HISTORY = String.join(
            "UNION ALL ",
            DeliveryKey.USER.among("users"),
            DeliveryKey.ADDRESS.among("hashes"),
            DeliveryKey.OTHER_ADDRESS.among("hashes"));

    /**
     * Ready work has no index by person, as each delivery would pay for it. Deferred work, of which there can be far more,
     * has. Its keys are written as ranges with an order, or a plan that was made for an empty table may take the wrong index.
     */
    private static final String PENDING = """
            SELECT DISTINCT id FROM (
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
    private final Shards shards;

    DeliverySearchStore(JdbcClient jdbc, Shards shards) {
        this.jdbc = jdbc;
        this.shards = shards;
    }

    /** Of any tenant. The text may be a user's id, or a provider's id for a message. */
    public List<UUID> matching(String text, Collection<String> addressHashes, int limit) {
        String inHistory = IN_HISTORY + "UNION ALL " + DeliveryKey.MESSAGE_ID.among("users");
        return newest(inHistory, "true", paramsOf(text, addressHashes), limit);
    }

    /** For a user, it leaves out what went to other users at the same address. */
    public List<UUID> ofPerson(
            String tenant, @Nullable String userId, Collection<String> addressHashes, UUID before, int limit) {
        return newest(
                IN_HISTORY,
                "tenant = :tenant AND (user_id <> :user::text) IS NOT TRUE AND id < :before",
                paramsOf(userId, addressHashes).addValue("tenant", tenant).addValue("before", before),
                limit);
    }

    /** Of any tenant, and by the user's id alone. */
    public List<UUID> ofUser(String userId, UUID before, int limit) {
        return newest(
                DeliveryKey.USER.among("users"),
                "id < :before",
                paramsOf(userId, List.of()).addValue("before", before),
                limit);
    }

    private static MapSqlParameterSource paramsOf(@Nullable String userId, Collection<String> addressHashes) {
        return new MapSqlParameterSource()
                .addValue("user", userId, Types.VARCHAR)
                .addValue("users", Stream.ofNullable(userId).toArray(String[]::new))
                .addValue("hashes", SqlArrays.texts(addressHashes));
    }

    private List<UUID> newest(String inHistory, String condition, MapSqlParameterSource params, int limit) {
        params.addValue("limit", limit);
        String chosen = " WHERE " + condition + " ORDER BY id DESC LIMIT :limit";
        var found = new TreeSet<>(Ids.ORDER.reversed());
        found.addAll(ids(jdbc.sql(PENDING + chosen).paramSource(params)));
        shards.awaitAllCommits();
        found.addAll(ids(jdbc.sql("SELECT DISTINCT id FROM (" + inHistory + "OFFSET 0) AS found" + chosen)
                .paramSource(params)));
        return found.stream().limit(limit).toList();
    }

    /** Any finished delivery of the tenant to this very address. */
    Optional<UUID> anyTo(IdentityHash address) {
        return ids(jdbc.sql("SELECT id FROM (" + DeliveryKey.ADDRESS.among("hashes")
                                + ") AS found WHERE tenant = :tenant LIMIT 1")
                        .param("hashes", SqlArrays.texts(List.of(address.hash())))
                        .param("tenant", address.tenant()))
                .stream()
                .findFirst();
    }

    private static List<UUID> ids(JdbcClient.StatementSpec statement) {
        return statement.query(Row.mapper(row -> row.id("id"))).list();
    }
}
