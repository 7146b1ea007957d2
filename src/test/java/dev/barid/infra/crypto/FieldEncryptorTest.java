package dev.barid.infra.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barid.infra.Secret;
import java.util.UUID;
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
