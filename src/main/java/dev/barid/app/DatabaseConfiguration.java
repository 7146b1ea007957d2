package dev.barid.app;

import dev.barid.app.settings.HomeSecrets;
import dev.barid.app.settings.Settings;
import dev.barid.infra.Home;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.crypto.KeySource;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.KeyRing;
import dev.barid.infra.db.Schema;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** What a hub must find before it touches a database: a schema that it knows, and keys that it can unwrap. */
@Configuration(proxyBeanMethods = false)
class DatabaseConfiguration {
    @Bean
    FlywayMigrationStrategy knownSchemasOnly() {
        return flyway -> new Schema(flyway).migrate();
    }

    @Bean
    KeySource keySource(Home home, Settings settings) {
        if (settings.encryptionKey() == null) {
            HomeSecrets.createEncryptionKeyIfAbsent(home);
        }
        return HomeSecrets.keySource(home, settings);
    }

    @Bean
    @DependsOnDatabaseInitialization
    KeyRing keyRing(Database database, KeySource keys) {
        return new KeyRing(database, keys);
    }

    @Bean
    FieldEncryptor vault(KeyRing keys) {
        return new FieldEncryptor(keys);
    }
}
