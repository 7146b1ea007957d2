package dev.barid.cli;

import dev.barid.platform.CannotStart;
import dev.barid.platform.EncryptionKey;
import dev.barid.platform.KeySource;
import java.util.List;

/** Keys from the settings. Their operator chooses the next one, and gives it to every node before the rotation. */
record ConfiguredKeys(EncryptionKey current, List<EncryptionKey> earlier) implements KeySource {
    @Override
    public String place() {
        return "barid.encryption-key";
    }

    @Override
    public EncryptionKey successorOf(String name) {
        if (name.equals(current.name())) {
            throw new CannotStart("The database is already under the key in barid.encryption-key. To rotate, move that"
                    + " key to barid.previous-encryption-key, put a new one in its place and restart every node.");
        }
        return current;
    }

    /** Odd, and so never that of {@link GeneratedKeys}. */
    @Override
    public int badge() {
        return (current.name().hashCode() & Integer.MAX_VALUE) | 1;
    }
}
