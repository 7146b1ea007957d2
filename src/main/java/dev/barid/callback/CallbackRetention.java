package dev.barid.callback;

import dev.barid.infra.Json;
import dev.barid.infra.db.SqlArrays;
import dev.barid.recipient.erasure.ErasureBatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Applies retention and erasure to the callbacks that are still stored. */
@Component
public class CallbackRetention {
    private final JdbcClient jdbc;
    private final CallbackStore store;

    CallbackRetention(JdbcClient jdbc, CallbackStore store) {
        this.store = store;
        this.jdbc = jdbc;
    }

    public void removeDeadLetters(List<UUID> ids) {
        jdbc.sql("""
                        DELETE FROM callback WHERE id = ANY(ARRAY(
                            SELECT id FROM callback WHERE id = ANY(:ids) AND due_at IS NULL AND lease_until IS NULL FOR UPDATE SKIP LOCKED))
                        """).param("ids", SqlArrays.ids(ids)).update();
    }

    /** Deletes erased people's replies. Other events lose the user id but are sent, as the tenant needs the state. */
    public void erase(List<UUID> ids, ErasureBatch erased) {
        var replies = new ArrayList<UUID>();
        var blanked = new HashMap<UUID, String>();
        store.payloads(ids, erased.tenant()).forEach((id, text) -> {
            JsonNode payload = Json.MAPPER.readTree(text);
            JsonNode data = payload.path("data");
            if (payload.path("type").asString().equals(ReceivedReply.EVENT_TYPE)) {
                if (erased.coversAddress(id, data.path("from").asString())) {
                    replies.add(id);
                }
            } else if (data.hasNonNull("user_id")
                    && erased.coversUser(subjectOf(data), data.path("user_id").asString())) {
                payload.withObjectProperty("data").putNull("user_id");
                blanked.put(id, Json.text(payload));
            }
        });
        store.remove(replies);
        jdbc.sql("""
                UPDATE callback SET payload = changed.payload
                FROM unnest(:ids::uuid[], :payloads::text[]) AS changed(id, payload) WHERE callback.id = changed.id
                """)
                .params(SqlArrays.of(blanked.keySet()).add("ids", id -> id).add("payloads", blanked::get))
                .update();
    }

    /** The id of the shipment or notification that an event is about. */
    private static UUID subjectOf(JsonNode data) {
        return UUID.fromString(data.path(data.has("shipment_id") ? "shipment_id" : "notification_id")
                .asString());
    }
}
