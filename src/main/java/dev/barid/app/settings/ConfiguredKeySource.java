package dev.barid.app.settings;

import dev.barid.infra.StartupException;
import dev.barid.infra.crypto.EncryptionKey;
import dev.barid.infra.crypto.KeySource;
import java.util.List;

/** The encryption keys from the settings. An operator chooses the next key, and gives it to every node before the rotation. */
public record ConfiguredKeySource(EncryptionKey current, List<EncryptionKey> earlier) implements KeySource {
    @Override
    public String location() {
        return "barid.encryption-key";
    }

    @Override
    public EncryptionKey successorOf(String name) {
        if (name.equals(current.name())) {
            throw new StartupException(
                    "The database is already under the key in barid.encryption-key. To rotate, move that"
                            + " key to barid.previous-encryption-key, put a new one in its place and restart every node.");
        }
        return current;
    }

    /** The tag is odd, so it never equals the 0 of {@link GeneratedKeySource}. */
    @Override
    public int keyTag() {
        return (current.name().hashCode() & Integer.MAX_VALUE) | 1;
    }
}
