package dev.barid.platform.database;

import dev.barid.platform.CannotStart;
import dev.barid.platform.DataKeys;
import dev.barid.platform.EncryptionKey;
import dev.barid.platform.KeySource;
import dev.barid.platform.Sealed;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The one row that holds the data keys, and the badges by which nodes show their encryption key. */
final class DataKeyStore {
    /** The first half of the advisory locks that serve as badges. */
    private static final int BADGES = 0x6B657973;

    record Wrapped(String keyName, Sealed keys) {
        DataKeys openWith(KeySource source) {
            return source.named(keyName, "this database").unwrap(keys);
        }
    }

    private final JdbcClient jdbc;

    DataKeyStore(Database database) {
        this.jdbc = JdbcClient.create(database);
    }

    /** A badge lasts as long as its session: a frozen node keeps it, and a dead one leaves none behind. */
    static String showingBadge(int badge) {
        return "SELECT pg_advisory_lock_shared(" + BADGES + ", " + badge + ")";
    }

    boolean hasNodeWithout(int badge) {
        return jdbc.sql("""
                SELECT EXISTS (SELECT FROM pg_locks
                    WHERE locktype = 'advisory' AND objsubid = 2 AND classid::int = ? AND objid::int <> ?
                      AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))
                """).params(BADGES, badge).query(Boolean.class).single();
    }

    /** Empty until the first start. */
    Optional<Wrapped> read() {
        return jdbc.sql("SELECT * FROM installation WHERE key_name IS NOT NULL")
                .query(Row.mapper(row -> new Wrapped(row.text("key_name"), row.sealed("data_keys"))))
                .optional();
    }

    Optional<Wrapped> lock() {
        if (jdbc.sql("SELECT FROM installation FOR UPDATE").query().listOfRows().isEmpty()) {
            throw new CannotStart(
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
