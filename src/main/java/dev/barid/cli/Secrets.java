package dev.barid.cli;

import dev.barid.platform.EncryptionKey;
import dev.barid.platform.Home;
import dev.barid.platform.KeySource;
import dev.barid.platform.Secret;
import dev.barid.platform.embedded.EmbeddedPostgres;
import java.util.stream.Stream;

/** What a home keeps in {@code secrets/} unless its settings give it. Each is made when first needed. */
final class Secrets {

    static final String ENCRYPTION_KEY = "encryption-key";
    static final String API_KEY = "shop-api-key";

    private Secrets() {}

    /** Never beside a database, which a new key could not read. */
    static void makeEncryptionKeyOnce(Home home) {
        if (!EmbeddedPostgres.existsIn(home)) {
            home.secret(ENCRYPTION_KEY, EncryptionKey::randomBase64);
        }
    }

    static KeySource keysOf(Home home, Settings settings) {
        Secret configured = settings.encryptionKey();
        return configured == null
                ? new GeneratedKeys(home)
                : new ConfiguredKeys(
                        new EncryptionKey(configured),
                        Stream.ofNullable(settings.previousEncryptionKey())
                                .map(EncryptionKey::new)
                                .toList());
    }

    /** Of the starter tenant. The catalog holds only its digest. */
    static Secret apiKey(Home home) {
        return home.secret(API_KEY);
    }
}
