package dev.barid.notification.model;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TypeSnapshot;
import dev.barid.infra.Ids;
import dev.barid.infra.Json;
import dev.barid.infra.db.Database;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import org.apache.commons.codec.digest.DigestUtils;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores and caches type snapshots. Each is stored once in the table {@code edition}, under the digest of its JSON. */
@Component
public class TypeSnapshotStore {
    private static final int CACHE_SIZE = 1_000;

    private final Cache<String, TypeSnapshot> byDigest =
            Caffeine.newBuilder().maximumSize(CACHE_SIZE).build();
    private final Cache<TypeSnapshot, String> stored =
            Caffeine.newBuilder().maximumSize(CACHE_SIZE).build();
    private final JdbcClient jdbc;

    TypeSnapshotStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Stores the snapshot, inside or outside a transaction, and returns the header of a new notification with it. */
    public NotificationHeader newHeader(
            Tenant tenant, TypeSnapshot snapshot, Instant now, boolean campaign, Instant expiresAt) {
        return new NotificationHeader(
                Ids.at(now), tenant.name(), snapshot.rules().trafficClass(), store(snapshot), campaign, expiresAt);
    }

    /** Returns its digest. */
    public String store(TypeSnapshot snapshot) {
        String known = stored.getIfPresent(snapshot);
        if (known != null) {
            return known;
        }
        String content = Json.text(snapshot);
        // Every delivery stores it, so it is short: 96 bits.
        String digest = Base64.getUrlEncoder().encodeToString(Arrays.copyOf(DigestUtils.sha256(content), 12));
        jdbc.sql("INSERT INTO edition (digest, content) VALUES (?, ?::json) ON CONFLICT DO NOTHING")
                .params(digest, content)
                .update();
        if (Database.isInTransaction()) {
            Database.afterCommit(() -> stored.put(snapshot, digest));
        } else {
            stored.put(snapshot, digest);
        }
        return digest;
    }

    public TypeSnapshot of(NotificationHeader header) {
        // Loaded outside the cache's lock, or a thread with a connection could wait for a thread that needs one.
        TypeSnapshot snapshot = byDigest.getIfPresent(header.snapshotDigest());
        if (snapshot == null) {
            String content = jdbc.sql("SELECT content FROM edition WHERE digest = ?")
                    .param(header.snapshotDigest())
                    .query(String.class)
                    .single();
            snapshot = Json.MAPPER.readValue(content, TypeSnapshot.class);
            byDigest.put(header.snapshotDigest(), snapshot);
        }
        return snapshot;
    }
}
