package dev.barid.infra.crypto;

import dev.barid.infra.Secret;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * One thread's AES-GCM cipher, under a key that is derived from a data key and a label. It remembers its last key, and
 * the JDK expands a key only when it differs from the cipher's last.
 */
final class DerivedKeyCipher {
    private final int mode;
    private final Cipher cipher;
    private @Nullable Secret lastDataKey;
    private byte[] lastLabel = {};
    private @Nullable SecretKey lastKey;

    /** @param mode {@link Cipher#ENCRYPT_MODE} or {@link Cipher#DECRYPT_MODE} */
    DerivedKeyCipher(int mode) {
        this.mode = mode;
        try {
            this.cipher = Cipher.getInstance("AES/GCM/NoPadding");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK cannot do AES-GCM", e);
        }
    }

    Cipher start(Secret dataKey, byte[] label, GCMParameterSpec nonce) throws GeneralSecurityException {
        if (!dataKey.equals(lastDataKey) || !Arrays.equals(label, lastLabel)) {
            lastKey = new SecretKeySpec(HmacSha256.of(dataKey.bytes(), label), "AES");
            lastDataKey = dataKey;
            lastLabel = label;
        }
        cipher.init(mode, lastKey, nonce);
        return cipher;
    }
}
