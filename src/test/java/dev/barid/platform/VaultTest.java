package dev.barid.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.UUID;
import org.junit.jupiter.api.Test;

class VaultTest {
    private final Vault vault = new Vault(Secret.randomBytes(Vault.KEY_BYTES));
    private final Vault another = new Vault(Secret.randomBytes(Vault.KEY_BYTES));
    private final UUID row = UUID.randomUUID();

    @Test
    void aValueOpensOnlyWithItsKeyInItsRowAndUnchanged() {
        Sealed code = vault.seal(row, "493021");
        byte[] altered = code.bytes().clone();
        altered[altered.length - 1] ^= 1;

        assertThat(vault.open(row, code, String.class)).isEqualTo("493021");
        assertThatThrownBy(() -> another.open(row, code, String.class)).hasMessageContaining("damaged");
        assertThatThrownBy(() -> vault.open(UUID.randomUUID(), code, String.class))
                .hasMessageContaining("damaged");
        assertThatThrownBy(() -> vault.open(row, new Sealed(altered), String.class))
                .hasMessageContaining("damaged");
    }

    @Test
    void equalValuesDoNotLookEqual() {
        assertThat(vault.seal(row, "493021").bytes())
                .isNotEqualTo(vault.seal(row, "493021").bytes());
    }

    @Test
    void aFingerprintCannotBeMadeWithoutTheKey() {
        assertThat(vault.fingerprint("493021"))
                .isEqualTo(vault.fingerprint("493021"))
                .isNotEqualTo(another.fingerprint("493021"));
    }
}
