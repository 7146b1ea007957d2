package dev.barid.infra.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barid.infra.Ids;
import dev.barid.infra.Secret;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;

class FieldEncryptorTest {
    private final FieldEncryptor encryptor = new FieldEncryptor(Secret.randomBytes(FieldEncryptor.KEY_BYTES));
    private final FieldEncryptor another = new FieldEncryptor(Secret.randomBytes(FieldEncryptor.KEY_BYTES));
    private final UUID row = UUID.randomUUID();

    @Test
    void aValueDecryptsOnlyWithItsKeyInItsRowAndUnchanged() {
        Encrypted code = encryptor.encrypt(row, "493021");
        byte[] altered = code.bytes().clone();
        altered[altered.length - 1] ^= 1;

        assertThat(encryptor.decrypt(row, code, String.class)).isEqualTo("493021");
        assertThatThrownBy(() -> another.decrypt(row, code, String.class)).hasMessageContaining("damaged");
        assertThatThrownBy(() -> encryptor.decrypt(UUID.randomUUID(), code, String.class))
                .hasMessageContaining("damaged");
        assertThatThrownBy(() -> encryptor.decrypt(row, new Encrypted(altered), String.class))
                .hasMessageContaining("damaged");
    }

    @Test
    void aValueDoesNotDecryptInARowThatSharesItsKey() {
        Instant now = Instant.parse("2027-01-15T08:00:00Z");
        UUID first = Ids.at(now);
        UUID second = Ids.at(now);
        Encrypted code = encryptor.encrypt(first, "493021");

        assertThatThrownBy(() -> encryptor.decrypt(second, code, String.class)).hasMessageContaining("damaged");
        assertThat(encryptor.decrypt(first, code, String.class)).isEqualTo("493021");
    }

    @Test
    void noByteOfAValueCanBeChanged() {
        byte[] code = encryptor.encrypt(row, "493021").bytes();
        for (int at = 0; at < code.length; at++) {
            // The mask 3 turns the one format into the other.
            for (int mask : new int[] {1, 3}) {
                byte[] altered = code.clone();
                altered[at] ^= (byte) mask;

                assertThatThrownBy(() -> encryptor.decrypt(row, new Encrypted(altered), String.class))
                        .hasMessageContaining("damaged");
            }
        }
    }

    /** The key is derived here with the JDK alone, so that neither the format nor the remembered key can drift. */
    @Test
    void theAesKeyFollowsTheDataKeyAndTheFirstFiveBytesOfTheId() throws GeneralSecurityException {
        DataKeys older = DataKeys.random();
        DataKeys newer = older.withNewEncryptionKey();
        for (DataKeys keys : List.of(older, newer, older)) {
            for (long millis : new long[] {0, 255, 256, 0}) {
                UUID id = Ids.at(Instant.ofEpochMilli(millis));
                byte[] stored =
                        new FieldEncryptor(() -> keys).encrypt(id, "493021").bytes();

                byte[] idBytes = HexFormat.of().parseHex(id.toString().replace("-", ""));
                Mac mac = Mac.getInstance("HmacSHA256");
                mac.init(new SecretKeySpec(keys.encryption().get(stored[2]).bytes(), "HmacSHA256"));
                var key = new SecretKeySpec(mac.doFinal(Arrays.copyOf(idBytes, 5)), "AES");
                Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
                cipher.init(Cipher.DECRYPT_MODE, key, new GCMParameterSpec(128, stored, 3, 12));
                cipher.updateAAD(idBytes);
                assertThat(cipher.doFinal(stored, 15, stored.length - 15))
                        .asString(UTF_8)
                        .isEqualTo("\"493021\"");
            }
        }
    }

    @Test
    void whatTheFirstReleaseEncryptedAndHashedStaysTheSame() {
        var fixed = new FieldEncryptor(new byte[FieldEncryptor.KEY_BYTES]);
        var stored = new Encrypted(Base64.getDecoder().decode("AQAA3YQe+ew/FKx4FLKnd4BeZS6FHgkHagBVBvOK4VNT2l4JVdc8"));

        assertThat(fixed.decrypt(UUID.fromString("01a3185c-5000-7abc-8def-0123456789ab"), stored, String.class))
                .isEqualTo("493021");
        assertThat(fixed.fingerprint("+447400123456 é"))
                .isEqualTo("yBkcfcbxQHI-Na-mkWBIpLJh")
                .hasSize(FieldEncryptor.FINGERPRINT_LENGTH);
    }

    @Test
    void equalValuesDoNotLookEqual() {
        assertThat(encryptor.encrypt(row, "493021").bytes())
                .isNotEqualTo(encryptor.encrypt(row, "493021").bytes());
    }

    @Test
    void aFingerprintCannotBeMadeWithoutTheKey() {
        assertThat(encryptor.fingerprint("493021"))
                .isEqualTo(encryptor.fingerprint("493021"))
                .isNotEqualTo(another.fingerprint("493021"));
    }
}
