package dev.barid.infra.crypto;

import dev.barid.infra.Secret;
import java.util.Base64;
import java.util.HexFormat;
import java.util.UUID;

/** The operator's master key. It encrypts only the {@link DataKeys}, so replacing it rewrites one row. */
public record EncryptionKey(Secret base64) {
    private static final UUID ROW = new UUID(0, 0);
    private static final int NAME_BYTES = 6;

    public static Secret randomBase64() {
        return new Secret(Base64.getEncoder().encodeToString(Secret.randomBytes(FieldEncryptor.KEY_BYTES)));
    }

    /** Identifies the key in messages, files and backups, without revealing anything about it. */
    public String name() {
        return HexFormat.of()
                .formatHex(Base64.getUrlDecoder().decode(encryptor().fingerprint("name")), 0, NAME_BYTES);
    }

    public Encrypted wrap(DataKeys keys) {
        return encryptor().encrypt(ROW, keys);
    }

    public DataKeys unwrap(Encrypted keys) {
        return encryptor().decrypt(ROW, keys, DataKeys.class);
    }

    private FieldEncryptor encryptor() {
        return new FieldEncryptor(Base64.getDecoder().decode(base64.value()));
    }
}
