package dev.barid.infra.crypto;

import dev.barid.infra.StartupException;
import java.util.List;

/** Where a home's encryption keys come from. */
public interface KeySource {
    /** The setting or file that holds the current key. */
    String location();

    EncryptionKey current();

    /** Older keys, which a backup or a database with an unfinished rotation may still need. */
    List<EncryptionKey> earlier();

    /** Returns the key that a rotation moves to from the named one. It is safely stored before it is returned. */
    EncryptionKey successorOf(String name);

    /** A running node and a command have the same tag exactly when the node can read {@link #successorOf}'s key. */
    int keyTag();

    /** @param holder what needs the key, such as "this database", for the error message */
    default EncryptionKey named(String name, String holder) {
        EncryptionKey current = current();
        if (current.name().equals(name)) {
            return current;
        }
        return earlier().stream()
                .filter(key -> key.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new StartupException("The encryption key is not the one that " + holder
                        + " was written with: it needs the key named " + name + ", and " + location() + " holds "
                        + current.name() + "."));
    }
}
