package dev.barid.cli;

import dev.barid.api.Operator;
import dev.barid.platform.Home;
import dev.barid.platform.Secret;
import dev.barid.platform.Vault;
import java.util.Base64;
import java.util.Set;

/** What a home keeps in {@code secrets/} unless its settings give it. Each is made when first needed. */
final class Secrets {
    static final String ADMIN_PASSWORD = "admin-password";
    static final String ENCRYPTION_KEY = "encryption-key";
    static final String API_KEY = "shop-api-key";

    private Secrets() {}

    static Secret encryptionKey(Home home) {
        return home.secret(
                ENCRYPTION_KEY,
                () -> new Secret(Base64.getEncoder().encodeToString(Secret.randomBytes(Vault.KEY_BYTES))));
    }

    static Operator admin(Home home) {
        return new Operator("admin", home.secret(ADMIN_PASSWORD), Operator.Role.ADMIN, Set.of());
    }

    /** Of the starter tenant. The catalog holds only its digest. */
    static Secret apiKey(Home home) {
        return home.secret(API_KEY);
    }
}
