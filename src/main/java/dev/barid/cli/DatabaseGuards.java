package dev.barid.cli;

import dev.barid.platform.Home;
import dev.barid.platform.KeySource;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.KeyRing;
import dev.barid.platform.database.Schema;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** What a hub must find before it touches a database: a schema that it knows, and keys that it can unwrap. */
@Configuration(proxyBeanMethods = false)
class DatabaseGuards {
    @Bean
    FlywayMigrationStrategy knownSchemasOnly() {
        return flyway -> new Schema(flyway).migrate();
    }

    @Bean
    KeySource keySource(Home home, Settings settings) {
        if (settings.encryptionKey() == null) {
            Secrets.makeEncryptionKeyOnce(home);
        }
        return Secrets.keysOf(home, settings);
    }

    @Bean
    @DependsOnDatabaseInitialization
    KeyRing keyRing(Database database, KeySource keys) {
        return new KeyRing(database, keys);
    }

    @Bean
    Vault vault(KeyRing keys) {
        return new Vault(keys);
    }
}
