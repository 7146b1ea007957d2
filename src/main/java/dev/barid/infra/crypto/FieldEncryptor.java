package dev.barid.infra.crypto;

import dev.barid.infra.Json;
import dev.barid.infra.Secret;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import javax.crypto.Cipher;
import javax.crypto.ShortBufferException;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import tools.jackson.core.JacksonException;

/**
 * Encrypts stored values (AES-256-GCM), and makes keyed hashes.
 *
 * <p>Each row has its own key, derived from its id. That binds a value to its row, and stays far below the 2^32
 * messages that one GCM key may encrypt with random nonces. An encrypted value starts with the number of its data key,
 * so a rotation leaves old rows as they are.
 */
public final class FieldEncryptor {
    public static final int KEY_BYTES = 32;

    private static final byte FORMAT = 1;
    private static final int NONCE_AT = 1 + Character.BYTES;
    private static final int NONCE_BYTES = 12;
    private static final int HEADER_BYTES = NONCE_AT + NONCE_BYTES;
    private static final int TAG_BITS = 128;

    /** Each thread keeps its cipher, as looking one up costs as much as using it. */
    private static final ThreadLocal<Cipher> CIPHERS = ThreadLocal.withInitial(() -> {
        try {
            return Cipher.getInstance("AES/GCM/NoPadding");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK cannot do AES-GCM", e);
        }
    });

    public interface Keys {
        DataKeys cached();

        /** Reads the keys again, for a value that another node has encrypted with a newer key. */
        default DataKeys reloaded() {
            return cached();
        }
    }

    private final Keys keys;

    public FieldEncryptor(Keys keys) {
        this.keys = keys;
    }

    /** Uses fixed keys that are derived from {@code key}. Stored data depends on the two labels. */
    public FieldEncryptor(byte[] key) {
        var derived = new DataKeys(derive(key, "hashing"), List.of(derive(key, "sealing")));
        this.keys = () -> derived;
    }

    public Encrypted encrypt(UUID row, Object value) {
        byte[] nonce = Secret.randomBytes(NONCE_BYTES);
        List<Secret> dataKeys = keys.cached().encryption();
        int newest = dataKeys.size() - 1;
        try {
            byte[] encrypted = cipher(Cipher.ENCRYPT_MODE, dataKeys.get(newest), row, nonce)
                    .doFinal(Json.bytes(value));
            return new Encrypted(ByteBuffer.allocate(HEADER_BYTES + encrypted.length)
                    .put(FORMAT)
                    .putChar((char) newest)
                    .put(nonce)
                    .put(encrypted)
                    .array());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK cannot do AES-GCM", e);
        }
    }

    public <T> T decrypt(UUID row, Encrypted encrypted, Class<T> type) {
        byte[] bytes = encrypted.bytes();
        try {
            Cipher cipher =
                    cipher(Cipher.DECRYPT_MODE, keyOf(bytes), row, Arrays.copyOfRange(bytes, NONCE_AT, HEADER_BYTES));
            return Json.MAPPER.readValue(cipher.doFinal(bytes, HEADER_BYTES, bytes.length - HEADER_BYTES), type);
        } catch (GeneralSecurityException | JacksonException e) {
            // The cause is left out, as a parser's message would quote the plain text.
            throw new IllegalStateException(
                    "A sealed value of " + row + " is damaged: " + e.getClass().getSimpleName());
        }
    }

    /** Returns a keyed hash. A plain hash of six digits or a phone number could be reversed by trying them all. */
    public String fingerprint(String text) {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(Arrays.copyOf(hmac(keys.cached().hashing().bytes(), text), 18));
    }

    private Secret keyOf(byte[] encrypted) throws GeneralSecurityException {
        if (encrypted.length < HEADER_BYTES + TAG_BITS / Byte.SIZE) {
            throw new ShortBufferException();
        }
        int number = ByteBuffer.wrap(encrypted).getChar(1);
        List<Secret> dataKeys = keys.cached().encryption();
        if (number >= dataKeys.size()) {
            dataKeys = keys.reloaded().encryption();
        }
        if (number >= dataKeys.size()) {
            throw new InvalidKeyException();
        }
        return dataKeys.get(number);
    }

    private static Secret derive(byte[] key, String purpose) {
        return new Secret(HexFormat.of().formatHex(hmac(key, purpose)));
    }

    private static Cipher cipher(int mode, Secret key, UUID row, byte[] nonce) throws GeneralSecurityException {
        Cipher cipher = CIPHERS.get();
        cipher.init(
                mode,
                new SecretKeySpec(hmac(key.bytes(), row.toString()), "AES"),
                new GCMParameterSpec(TAG_BITS, nonce));
        return cipher;
    }

    private static byte[] hmac(byte[] key, String text) {
        return new HmacUtils(HmacAlgorithms.HMAC_SHA_256, key).hmac(text);
    }
}
