package dev.barid.platform;

import java.util.Base64;
import java.util.HexFormat;
import java.util.UUID;

/** The key that an operator keeps. It seals nothing but the {@link DataKeys}, so replacing it rewrites one row. */
public record EncryptionKey(Secret base64) {
    private static final UUID ROW = new UUID(0, 0);
    private static final int NAME_BYTES = 6;

    public static Secret randomBase64() {
        return new Secret(Base64.getEncoder().encodeToString(Secret.randomBytes(Vault.KEY_BYTES)));
    }

    /** Tells keys apart in messages, files and backups, and gives nothing of them away. */
    public String name() {
        return HexFormat.of().formatHex(Base64.getUrlDecoder().decode(vault().fingerprint("name")), 0, NAME_BYTES);
    }

    public Sealed wrap(DataKeys keys) {
        return vault().seal(ROW, keys);
    }

    public DataKeys unwrap(Sealed keys) {
        return vault().open(ROW, keys, DataKeys.class);
    }

    private Vault vault() {
        return new Vault(Base64.getDecoder().decode(base64.value()));
    }
}
