package dev.barid.callback;

import dev.barid.infra.Json;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.queue.Work;
import dev.barid.queue.WorkStore;
import dev.barid.recipient.erasure.ErasureBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Applies retention and erasure to the callbacks that are still stored. */
@Component
public class CallbackRetention {
    private static final int BATCH_SIZE = 500;

    private final JdbcClient jdbc;
    private final CallbackWork callbacks;
    private final WorkStore work;

    CallbackRetention(JdbcClient jdbc, CallbackWork callbacks, WorkStore work) {
        this.work = work;
        this.callbacks = callbacks;
        this.jdbc = jdbc;
    }

    public void removeDeadLetters(List<UUID> ids) {
        work.remove(jdbc.sql("SELECT id FROM work WHERE id = ANY(:ids) AND " + CallbackDeadLetters.DEAD
                        + " FOR UPDATE SKIP LOCKED")
                .param("ids", SqlArrays.ids(ids))
                .query(Row.mapper(row -> row.id("id")))
                .list());
    }

    /**
     * Deletes erased people's replies. Other events lose the user id but are sent, as the tenant needs the state. Does
     * one batch in the caller's transaction, and returns the id to continue after, or empty at the end.
     */
    public Optional<UUID> erase(ErasureBatch erased, UUID after) {
        List<UUID> ids = jdbc.sql("""
                        SELECT id FROM work WHERE group_id IS NULL AND lane <> '' AND id > ?
                          AND tenant = ? AND split_part(lane, '.', 1) = ? ORDER BY id LIMIT ?
                        """)
                .params(after, erased.tenant(), ReceiverAccounts.KIND, BATCH_SIZE)
                .query(Row.mapper(row -> row.id("id")))
                .list();
        var replies = new ArrayList<UUID>();
        var blanked = new ArrayList<Work>();
        for (Work row : work.lock(ids)) {
            JsonNode payload = Json.MAPPER.readTree(callbacks.bodyOf(row));
            JsonNode data = payload.path("data");
            if (payload.path("type").asString().equals(ReceivedReply.EVENT_TYPE)) {
                if (erased.coversAddress(row.id(), data.path("from").asString())) {
                    replies.add(row.id());
                }
            } else if (data.hasNonNull("user_id")
                    && erased.coversUser(subjectOf(data), data.path("user_id").asString())) {
                payload.withObjectProperty("data").putNull("user_id");
                blanked.add(row.holding(Callback.of(row).withBody(Json.text(payload))));
            }
        }
        work.remove(replies);
        work.save(blanked);
        return ids.size() < BATCH_SIZE ? Optional.empty() : Optional.of(ids.get(BATCH_SIZE - 1));
    }

    /** The id of the shipment or notification that an event is about. */
    private static UUID subjectOf(JsonNode data) {
        return UUID.fromString(data.path(data.has("shipment_id") ? "shipment_id" : "notification_id")
                .asString());
    }
}
