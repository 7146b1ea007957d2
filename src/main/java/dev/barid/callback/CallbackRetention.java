package dev.barid.callback;

import dev.barid.infra.Json;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.util.List;
import java.util.UUID;
import java.util.function.BiPredicate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** What retention and erasure do to callbacks that no receiver has taken. */
@Component
public class CallbackRetention {

    private record Stored(UUID id, JsonNode payload) {}

    private final JdbcClient jdbc;
    private final CallbackStore store;
    private final FieldEncryptor encryptor;

    CallbackRetention(JdbcClient jdbc, CallbackStore store, FieldEncryptor encryptor) {
        this.store = store;
        this.encryptor = encryptor;
        this.jdbc = jdbc;
    }

    public void removeDeadLetters(List<UUID> ids) {
        jdbc.sql("""
                        DELETE FROM callback WHERE id = ANY(ARRAY(
                            SELECT id FROM callback WHERE id = ANY(:ids) AND due_at IS NULL AND lease_until IS NULL FOR UPDATE SKIP LOCKED))
                        """).param("ids", SqlArrays.ids(ids)).update();
    }

    /**
     * The event is still sent, as its tenant needs the state.
     *
     * @param erased is given the shipment or notification that an event is about, and its user id
     */
    public void eraseUserIds(List<UUID> ids, String tenant, BiPredicate<UUID, String> erased) {
        List<Stored> naming = jdbc
                .sql(
                        "SELECT id, payload FROM callback WHERE id = ANY(:ids) AND tenant || '' = :tenant AND payload IS NOT NULL")
                .param("ids", SqlArrays.ids(ids))
                .param("tenant", tenant)
                .query(Row.mapper(row -> new Stored(row.id("id"), row.json("payload", JsonNode.class))))
                .list()
                .stream()
                .filter(stored -> names(stored.payload().path("data"), erased))
                .toList();
        naming.forEach(stored -> stored.payload().withObjectProperty("data").putNull("user_id"));
        jdbc.sql("""
                        UPDATE callback SET payload = changed.payload
                        FROM unnest(:ids::uuid[], :payloads::text[]) AS changed(id, payload) WHERE callback.id = changed.id
                        """)
                .params(SqlArrays.of(naming)
                        .add("ids", Stored::id)
                        .add("payloads", stored -> Json.text(stored.payload()))
                        .arrays())
                .update();
    }

    /** @param erased is given a reply's id and the address that it came from */
    public void removeReplies(List<UUID> ids, String tenant, BiPredicate<UUID, String> erased) {
        List<UUID> theirs = jdbc
                .sql(
                        "SELECT id, sealed_payload FROM callback WHERE id = ANY(:ids) AND tenant || '' = :tenant AND payload IS NULL")
                .param("ids", SqlArrays.ids(ids))
                .param("tenant", tenant)
                .query(Row.mapper(row -> new Stored(
                        row.id("id"),
                        Json.MAPPER.readTree(
                                encryptor.decrypt(row.id("id"), row.encrypted("sealed_payload"), String.class)))))
                .list()
                .stream()
                .filter(stored -> erased.test(
                        stored.id(), stored.payload().at("/data/from").asString()))
                .map(Stored::id)
                .toList();
        store.remove(theirs);
    }

    private static boolean names(JsonNode data, BiPredicate<UUID, String> erased) {
        return data.hasNonNull("user_id")
                && erased.test(
                        UUID.fromString(data.path(data.has("shipment_id") ? "shipment_id" : "notification_id")
                                .asString()),
                        data.path("user_id").asString());
    }
}
