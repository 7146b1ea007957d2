package dev.barid.infra.crypto;

import dev.barid.infra.StartupException;
import java.util.List;
import java.util.Optional;

/** Where a home's encryption keys come from. */
public interface KeySource {
    /** The setting or file that holds the current key. */
    String location();

    EncryptionKey current();

    /** Keys that a backup, or a database whose rotation is not finished, may still be under. */
    List<EncryptionKey> earlier();

    /** The key that a rotation moves to from the one of this name. It is safely kept by the time it is returned. */
    EncryptionKey successorOf(String name);

    /** Equal for a running node and a command exactly when the node can get at {@link #successorOf}'s key. */
    int keyTag();

    /** @param holder what is under that key, for the refusal */
    default EncryptionKey named(String name, String holder) {
        EncryptionKey current = current();
        return Optional.of(current)
                .filter(key -> key.name().equals(name))
                .or(() -> earlier().stream()
                        .filter(key -> key.name().equals(name))
                        .findFirst())
                .orElseThrow(() -> new StartupException("The encryption key is not the one that " + holder
                        + " was written with: it needs the key named " + name + ", and " + location() + " holds "
                        + current.name() + "."));
    }
}
