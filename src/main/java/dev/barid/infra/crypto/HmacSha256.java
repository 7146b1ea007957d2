package dev.barid.infra.crypto;

import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** HMAC-SHA-256. Each thread keeps its {@link Mac}, as looking one up costs more than using it. */
public final class HmacSha256 {
    private static final String ALGORITHM = "HmacSHA256";
    private static final ThreadLocal<Mac> MACS = ThreadLocal.withInitial(() -> {
        try {
            return Mac.getInstance(ALGORITHM);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK cannot do " + ALGORITHM, e);
        }
    });

    private HmacSha256() {}

    public static byte[] of(byte[] key, byte[] message) {
        Mac mac = MACS.get();
        try {
            mac.init(new SecretKeySpec(key, ALGORITHM));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK cannot do " + ALGORITHM, e);
        }
        return mac.doFinal(message);
    }
}
