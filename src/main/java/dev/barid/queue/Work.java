package dev.barid.queue;

import dev.barid.infra.Json;
import dev.barid.infra.crypto.Encrypted;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A row of the queue. It is ready, or waits for its due time, or both. With neither it is a dead letter.
 *
 * @param route see {@link FairnessKey#route}; null if it needs no call
 * @param ready it waits only for its turn, or is claimed
 * @param group what it is part of. A group's work takes turns with other groups' work
 * @param data the handler's own JSON, which holds nothing secret
 */
public record Work(
        UUID id,
        Lane lane,
        String tenant,
        @Nullable String route,
        boolean ready,
        @Nullable Instant dueAt,
        @Nullable Instant expiresAt,
        @Nullable UUID group,
        @Nullable Place place,
        Person person,
        String data,
        @Nullable Encrypted payload,
        @Nullable Lease lease) {

    /** Of the work with one ordering key, only that with the lowest number may go. */
    public record Place(UUID orderingKey, long number) {}

    /** Whom the work is about, for searches and erasures. */
    public record Person(@Nullable String userId, List<String> addressHashes) {
        public static final Person NOBODY = new Person(null, List.of());
    }

    /** Ready work with no timer. */
    public static Work of(UUID id, Lane lane, String tenant, String route, Object data) {
        return new Work(
                id, lane, tenant, route, true, null, null, null, null, Person.NOBODY, Json.text(data), null, null);
    }

    /** Also ends its lease. */
    public Work scheduled(boolean isReady, @Nullable Instant due) {
        return new Work(id, lane, tenant, route, isReady, due, expiresAt, group, place, person, data, payload, null);
    }

    public Work leased(Lease under) {
        return new Work(id, lane, tenant, route, ready, dueAt, expiresAt, group, place, person, data, payload, under);
    }

    public Work expiring(Instant expiry) {
        return new Work(id, lane, tenant, route, ready, dueAt, expiry, group, place, person, data, payload, lease);
    }

    public Work routed(String accounts) {
        return new Work(
                id, lane, tenant, accounts, ready, dueAt, expiresAt, group, place, person, data, payload, lease);
    }

    public Work holding(Object newData) {
        String json = Json.text(newData);
        return new Work(id, lane, tenant, route, ready, dueAt, expiresAt, group, place, person, json, payload, lease);
    }

    public <T> T dataAs(Class<T> type) {
        return Json.MAPPER.readValue(data, type);
    }
}
