package dev.barid.infra.db;

import dev.barid.infra.StartupException;
import dev.barid.infra.crypto.DataKeys;
import dev.barid.infra.crypto.EncryptionKey;
import dev.barid.infra.crypto.KeySource;
import java.util.function.Function;

/** Wraps the data keys with another encryption key and adds a new data key, in one commit of one row. */
public final class KeyRotation {
    /** The names of the two keys. */
    public record Change(String from, String to) {}

    private final Database database;
    private final DataKeyStore store;
    private final KeySource source;

    public KeyRotation(Database database, KeySource source) {
        this.database = database;
        this.store = new DataKeyStore(database);
        this.source = source;
    }

    public Change toSuccessor() {
        return move(source::successorOf);
    }

    /** Moves a restored backup from an earlier key to the current one. */
    public Change toCurrent() {
        return move(any -> source.current());
    }

    private Change move(Function<String, EncryptionKey> successor) {
        return database.inTransaction(Pool.BACKGROUND, () -> {
            DataKeyStore.Wrapped wrapped = store.lock()
                    .orElseThrow(() ->
                            new StartupException("No hub has run on this database yet, so it has no key to rotate."));
            DataKeys keys = wrapped.unwrapWith(source);
            if (store.hasNodeWithOtherKey(source.keyTag())) {
                throw new StartupException("A node is running with another key than the one in " + source.location()
                        + ", and a rotation would lock it out. Restart every node with this key first.");
            }
            EncryptionKey next = successor.apply(wrapped.keyName());
            store.save(keys.withNewEncryptionKey(), next);
            return new Change(wrapped.keyName(), next.name());
        });
    }
}
