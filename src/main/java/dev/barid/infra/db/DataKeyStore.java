package dev.barid.infra.db;

import dev.barid.infra.StartupException;
import dev.barid.infra.crypto.DataKeys;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.crypto.EncryptionKey;
import dev.barid.infra.crypto.KeySource;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Stores the wrapped data keys, in one row. Each node also holds an advisory lock on its {@link KeySource#keyTag()}, so
 * that a rotation can tell whether it would lock out a running node.
 */
final class DataKeyStore {
    /** The first of the two numbers of each advisory lock. The second is the tag. */
    private static final int KEY_TAG_LOCKS = 0x6B657973;

    record Wrapped(String keyName, Encrypted keys) {
        DataKeys unwrapWith(KeySource source) {
            return source.named(keyName, "this database").unwrap(keys);
        }
    }

    private final JdbcClient jdbc;

    DataKeyStore(Database database) {
        this.jdbc = JdbcClient.create(database);
    }

    /** The lock lasts as long as its session: a frozen node keeps it, and a dead one leaves none behind. */
    static String keyTagSql(int keyTag) {
        return "SELECT pg_advisory_lock_shared(" + KEY_TAG_LOCKS + ", " + keyTag + ")";
    }

    boolean hasNodeWithOtherKey(int keyTag) {
        return jdbc.sql("""
                SELECT EXISTS (SELECT FROM pg_locks
                    WHERE locktype = 'advisory' AND objsubid = 2 AND classid::int = ? AND objid::int <> ?
                      AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))
                """).params(KEY_TAG_LOCKS, keyTag).query(Boolean.class).single();
    }

    /** Returns empty until a hub has started once. */
    Optional<Wrapped> read() {
        return jdbc.sql("SELECT * FROM installation WHERE key_name IS NOT NULL")
                .query(Row.mapper(row -> new Wrapped(row.text("key_name"), row.encrypted("data_keys"))))
                .optional();
    }

    Optional<Wrapped> lock() {
        if (jdbc.sql("SELECT FROM installation FOR UPDATE").query().listOfRows().isEmpty()) {
            throw new StartupException(
                    "The table installation has lost its row, and the database cannot be read without the data keys in it.");
        }
        return read();
    }

    void save(DataKeys keys, EncryptionKey under) {
        jdbc.sql("UPDATE installation SET key_name = ?, data_keys = ?")
                .params(under.name(), under.wrap(keys).bytes())
                .update();
    }
}
