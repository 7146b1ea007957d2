package dev.barid.platform;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Base64;
import java.util.UUID;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import tools.jackson.core.JacksonException;

/**
 * Encrypts what is stored (AES-256-GCM) and makes keyed hashes of it.
 *
 * <p>Each row is sealed under its own key, derived from its id. That binds a value to its row, and keeps far below
 * the 2^32 messages that one GCM key may seal with random nonces.
 */
public final class Vault {
    public static final int KEY_BYTES = 32;

    private static final byte FORMAT = 1;
    private static final int NONCE_BYTES = 12;
    private static final int HEADER_BYTES = 1 + NONCE_BYTES;
    private static final int TAG_BITS = 128;

    private final byte[] sealingKey;
    private final byte[] hashingKey;

    public Vault(byte[] key) {
        this.sealingKey = hmac(key, "sealing");
        this.hashingKey = hmac(key, "hashing");
    }

    public Sealed seal(UUID row, Object value) {
        byte[] nonce = Secret.randomBytes(NONCE_BYTES);
        try {
            byte[] encrypted = cipher(Cipher.ENCRYPT_MODE, row, nonce).doFinal(Json.bytes(value));
            return new Sealed(ByteBuffer.allocate(HEADER_BYTES + encrypted.length)
                    .put(FORMAT)
                    .put(nonce)
                    .put(encrypted)
                    .array());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK cannot do AES-GCM", e);
        }
    }

    public <T> T open(UUID row, Sealed sealed, Class<T> type) {
        byte[] bytes = sealed.bytes();
        try {
            Cipher cipher = cipher(Cipher.DECRYPT_MODE, row, Arrays.copyOfRange(bytes, 1, HEADER_BYTES));
            return Json.MAPPER.readValue(cipher.doFinal(bytes, HEADER_BYTES, bytes.length - HEADER_BYTES), type);
        } catch (GeneralSecurityException | JacksonException e) {
            // No cause: a parser's message would quote the plain text.
            throw new IllegalStateException(
                    "A sealed value of " + row + " is damaged: " + e.getClass().getSimpleName());
        }
    }

    /** A keyed hash, since a plain hash of six digits or a phone number is undone by trying them all. */
    public String fingerprint(String text) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(Arrays.copyOf(hmac(hashingKey, text), 18));
    }

    private Cipher cipher(int mode, UUID row, byte[] nonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(
                mode,
                new SecretKeySpec(hmac(sealingKey, row.toString()), "AES"),
                new GCMParameterSpec(TAG_BITS, nonce));
        return cipher;
    }

    private static byte[] hmac(byte[] key, String text) {
        return new HmacUtils(HmacAlgorithms.HMAC_SHA_256, key).hmac(text);
    }
}
