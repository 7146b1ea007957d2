package dev.barid.app.settings;

import dev.barid.infra.Home;
import dev.barid.infra.Secret;
import dev.barid.infra.crypto.EncryptionKey;
import dev.barid.infra.crypto.KeySource;
import dev.barid.infra.embedded.EmbeddedPostgres;
import java.util.stream.Stream;

/** The secrets that a home keeps in {@code secrets/} unless its settings give them. Each is generated at its first use. */
public final class HomeSecrets {

    public static final String ENCRYPTION_KEY = "encryption-key";
    public static final String API_KEY = "shop-api-key";

    private HomeSecrets() {}

    /** Creates no key for an existing database, as a new key could not decrypt it. */
    public static void createEncryptionKeyIfAbsent(Home home) {
        if (!EmbeddedPostgres.existsIn(home)) {
            home.secret(ENCRYPTION_KEY, EncryptionKey::randomBase64);
        }
    }

    public static KeySource keySource(Home home, Settings settings) {
        Secret configured = settings.encryptionKey();
        return configured == null
                ? new GeneratedKeySource(home)
                : new ConfiguredKeySource(
                        new EncryptionKey(configured),
                        Stream.ofNullable(settings.previousEncryptionKey())
                                .map(EncryptionKey::new)
                                .toList());
    }

    /** The starter tenant's API key. The catalog holds only its digest. */
    public static Secret apiKey(Home home) {
        return home.secret(API_KEY);
    }
}
