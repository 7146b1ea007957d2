package dev.barid.notification;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.barid.catalog.Edition;
import dev.barid.platform.Json;
import dev.barid.platform.database.Database;
import org.apache.commons.codec.digest.DigestUtils;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Pins what a notification needs of the catalog. An edition is stored once, under the digest of its content. */
@Component
public class Editions {
    private static final int KEPT_IN_MEMORY = 1_000;

    private final Cache<String, Edition> byDigest =
            Caffeine.newBuilder().maximumSize(KEPT_IN_MEMORY).build();
    private final Cache<Edition, String> stored =
            Caffeine.newBuilder().maximumSize(KEPT_IN_MEMORY).build();
    private final JdbcClient jdbc;

    Editions(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** It may be called within a transaction or outside one. */
    public String pin(Edition edition) {
        String known = stored.getIfPresent(edition);
        if (known != null) {
            return known;
        }
        String content = Json.text(edition);
        String digest = DigestUtils.sha256Hex(content).substring(0, 32);
        jdbc.sql("INSERT INTO edition (digest, content) VALUES (?, ?::json) ON CONFLICT DO NOTHING")
                .params(digest, content)
                .update();
        if (Database.isInTransaction()) {
            Database.afterCommit(() -> stored.put(edition, digest));
        } else {
            stored.put(edition, digest);
        }
        return digest;
    }

    public Edition of(Origin origin) {
        // Not loaded under the cache's lock: a thread that holds a connection would wait for one that needs it.
        Edition edition = byDigest.getIfPresent(origin.edition());
        if (edition == null) {
            String content = jdbc.sql("SELECT content FROM edition WHERE digest = ?")
                    .param(origin.edition())
                    .query(String.class)
                    .single();
            edition = Json.MAPPER.readValue(content, Edition.class);
            byDigest.put(origin.edition(), edition);
        }
        return edition;
    }
}
