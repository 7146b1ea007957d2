package dev.barid.infra.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.infra.Json;
import dev.barid.infra.Secret;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import javax.crypto.Cipher;
import javax.crypto.ShortBufferException;
import javax.crypto.spec.GCMParameterSpec;
import tools.jackson.core.JacksonException;

/**
 * Encrypts stored values (AES-256-GCM), and makes keyed hashes. An encrypted value is its format, the number of its data
 * key, a random nonce, the cipher text and the tag. As it names its data key, a rotation leaves old rows as they are.
 *
 * <p>The row's id is authenticated with the value, which binds the value to its row. The AES key is derived from the
 * data key and the first five bytes of the id. In an id from {@code Ids} those change every 256 ms, so the rows of a
 * batch share a key, which is derived and expanded once. Rows with other ids seldom share a key.
 *
 * <p>One GCM key may encrypt 2^32 values with random nonces. A million values a second, on all nodes together, put 2^18
 * under one key. Ten years of a billion a day are 2^42 values, so the chance that any key ever meets a nonce twice is
 * below 2^42 * 2^18 / 2^97 = 2^-37.
 */
public final class FieldEncryptor {
    public static final int KEY_BYTES = 32;

    private static final int FINGERPRINT_BYTES = 18;
    /** In characters of Base64. */
    public static final int FINGERPRINT_LENGTH = FINGERPRINT_BYTES / 3 * 4;

    /** Only read. The AES key is derived from the whole id as text, and nothing else is authenticated. */
    private static final byte KEY_PER_ROW = 1;

    private static final byte KEY_PER_ID_PREFIX = 2;
    private static final int ID_PREFIX_BYTES = 5;
    private static final int NONCE_AT = 1 + Character.BYTES;
    private static final int NONCE_BYTES = 12;
    private static final int HEADER_BYTES = NONCE_AT + NONCE_BYTES;
    private static final int TAG_BYTES = 16;

    // A thread decrypts older rows between the rows that it encrypts, so each direction keeps its own key.
    private static final ThreadLocal<DerivedKeyCipher> ENCRYPTING =
            ThreadLocal.withInitial(() -> new DerivedKeyCipher(Cipher.ENCRYPT_MODE));
    private static final ThreadLocal<DerivedKeyCipher> DECRYPTING =
            ThreadLocal.withInitial(() -> new DerivedKeyCipher(Cipher.DECRYPT_MODE));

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
        byte[] plain = Json.compactBytes(value);
        List<Secret> dataKeys = keys.cached().encryption();
        int newest = dataKeys.size() - 1;
        byte[] bytes = ByteBuffer.allocate(HEADER_BYTES + plain.length + TAG_BYTES)
                .put(KEY_PER_ID_PREFIX)
                .putChar((char) newest)
                .put(Secret.randomBytes(NONCE_BYTES))
                .array();
        try {
            start(ENCRYPTING.get(), dataKeys.get(newest), row, bytes)
                    .doFinal(plain, 0, plain.length, bytes, HEADER_BYTES);
            return new Encrypted(bytes);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK cannot do AES-GCM", e);
        }
    }

    public <T> T decrypt(UUID row, Encrypted encrypted, Class<T> type) {
        byte[] bytes = encrypted.bytes();
        try {
            Cipher cipher = start(DECRYPTING.get(), keyOf(bytes), row, bytes);
            return Json.MAPPER.readValue(cipher.doFinal(bytes, HEADER_BYTES, bytes.length - HEADER_BYTES), type);
        } catch (GeneralSecurityException | JacksonException e) {
            // The cause is left out, as a parser's message would quote the plain text.
            throw new IllegalStateException(
                    "A sealed value of " + row + " is damaged: " + e.getClass().getSimpleName());
        }
    }

    /** Returns a keyed hash. A plain hash of six digits or a phone number could be reversed by trying them all. */
    public String fingerprint(String text) {
        byte[] hash = HmacSha256.of(keys.cached().hashing().bytes(), text.getBytes(UTF_8));
        return Base64.getUrlEncoder().withoutPadding().encodeToString(Arrays.copyOf(hash, FINGERPRINT_BYTES));
    }

    private Secret keyOf(byte[] encrypted) throws GeneralSecurityException {
        if (encrypted.length < HEADER_BYTES + TAG_BYTES) {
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
        return new Secret(HexFormat.of().formatHex(HmacSha256.of(key, purpose.getBytes(UTF_8))));
    }

    /** Readies the cipher for the value whose header is in {@code encrypted}. */
    private static Cipher start(DerivedKeyCipher cipher, Secret dataKey, UUID row, byte[] encrypted)
            throws GeneralSecurityException {
        var nonce = new GCMParameterSpec(TAG_BYTES * Byte.SIZE, encrypted, NONCE_AT, NONCE_BYTES);
        if (encrypted[0] == KEY_PER_ROW) {
            return cipher.start(dataKey, row.toString().getBytes(UTF_8), nonce);
        }
        if (encrypted[0] != KEY_PER_ID_PREFIX) {
            throw new NoSuchAlgorithmException();
        }
        byte[] id = ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(row.getMostSignificantBits())
                .putLong(row.getLeastSignificantBits())
                .array();
        Cipher started = cipher.start(dataKey, Arrays.copyOf(id, ID_PREFIX_BYTES), nonce);
        started.updateAAD(id);
        return started;
    }
}
