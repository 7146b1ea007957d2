package dev.barid.infra.db;

import dev.barid.infra.StartupException;
import dev.barid.infra.crypto.DataKeys;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.crypto.KeySource;
import java.util.Arrays;
import org.slf4j.LoggerFactory;
import org.springframework.dao.TransientDataAccessResourceException;

/** A node's copy of the data keys. It refuses to start with an encryption key that cannot unwrap them. */
public final class KeyRing implements FieldEncryptor.Keys {
    private record Unwrapped(DataKeyStore.Wrapped wrapped, DataKeys keys) {}

    private final Database database;
    private final DataKeyStore store;
    private final KeySource source;
    private volatile Unwrapped unwrapped;

    public KeyRing(Database database, KeySource source) {
        this.database = database;
        this.store = new DataKeyStore(database);
        this.source = source;
        // The lock makes two new nodes agree on the keys, and orders this start before or after any rotation.
        DataKeyStore.Wrapped wrapped = database.inTransaction(Pool.CAPACITY, () -> {
            if (store.lock().isEmpty()) {
                store.save(DataKeys.random(), source.current());
            }
            return store.read().orElseThrow();
        });
        this.unwrapped = unwrap(wrapped);
        if (!wrapped.keyName().equals(source.current().name())) {
            LoggerFactory.getLogger(KeyRing.class)
                    .warn(
                            "The database is still under the earlier encryption key {}. Keep that key until `barid rotate-key` has run",
                            wrapped.keyName());
        }
    }

    @Override
    public DataKeys cached() {
        return unwrapped.keys();
    }

    @Override
    public DataKeys reloaded() {
        refresh();
        return cached();
    }

    public void refresh() {
        DataKeyStore.Wrapped wrapped =
                database.using(Pool.CAPACITY, () -> store.read().orElseThrow());
        if (Arrays.equals(wrapped.keys().bytes(), unwrapped.wrapped().keys().bytes())) {
            return;
        }
        try {
            keepIfNewer(unwrap(wrapped));
        } catch (StartupException lockedOut) {
            // The node missed a rotation and lacks the new key. Its work is not faulty, so it waits as in an outage.
            throw new TransientDataAccessResourceException(
                    lockedOut.getMessage() + " Restart this node with that key.");
        }
    }

    private synchronized void keepIfNewer(Unwrapped read) {
        if (read.keys().encryption().size() > cached().encryption().size()) {
            unwrapped = read;
        }
    }

    private Unwrapped unwrap(DataKeyStore.Wrapped wrapped) {
        return new Unwrapped(wrapped, wrapped.unwrapWith(source));
    }
}
