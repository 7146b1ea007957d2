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
    private record Opened(DataKeyStore.Wrapped wrapped, DataKeys keys) {}

    private final Database database;
    private final DataKeyStore store;
    private final KeySource source;
    private volatile Opened opened;

    public KeyRing(Database database, KeySource source) {
        this.database = database;
        this.store = new DataKeyStore(database);
        this.source = source;
        // Under the lock, so that two first nodes agree, and a rotation either sees this node or is seen by it.
        DataKeyStore.Wrapped wrapped = database.inTransaction(Pool.CAPACITY, () -> {
            if (store.lock().isEmpty()) {
                store.save(DataKeys.random(), source.current());
            }
            return store.read().orElseThrow();
        });
        this.opened = open(wrapped);
        if (!wrapped.keyName().equals(source.current().name())) {
            LoggerFactory.getLogger(KeyRing.class)
                    .warn(
                            "The database is still under the earlier encryption key {}. Keep that key until `barid rotate-key` has run",
                            wrapped.keyName());
        }
    }

    @Override
    public DataKeys cached() {
        return opened.keys();
    }

    @Override
    public DataKeys reloaded() {
        refresh();
        return cached();
    }

    public void refresh() {
        DataKeyStore.Wrapped wrapped =
                database.using(Pool.CAPACITY, () -> store.read().orElseThrow());
        if (Arrays.equals(wrapped.keys().bytes(), opened.wrapped().keys().bytes())) {
            return;
        }
        try {
            keepIfNewer(open(wrapped));
        } catch (StartupException lockedOut) {
            // This node was cut off during a rotation. As in an outage, its work is not at fault, and must wait.
            throw new TransientDataAccessResourceException(
                    lockedOut.getMessage() + " Restart this node with that key.");
        }
    }

    private synchronized void keepIfNewer(Opened read) {
        if (read.keys().encryption().size() > cached().encryption().size()) {
            opened = read;
        }
    }

    private Opened open(DataKeyStore.Wrapped wrapped) {
        return new Opened(wrapped, wrapped.unwrapWith(source));
    }
}
