package dev.barid.app;

import static java.util.Objects.requireNonNull;

import dev.barid.app.settings.GeneratedKeySource;
import dev.barid.app.settings.Settings;
import dev.barid.infra.Home;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.crypto.KeySource;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.DatabaseLogin;
import dev.barid.infra.db.KeyRing;
import dev.barid.infra.db.PlanningJdbcTemplate;
import dev.barid.infra.db.Schema;
import dev.barid.infra.embedded.EmbeddedPostgres;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.flyway.autoconfigure.FlywayConfigurationCustomizer;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.DependsOn;
import org.springframework.core.env.Environment;

/** Connects to PostgreSQL, the embedded one unless the settings name another, migrates it, and unwraps its data keys. */
@Configuration(proxyBeanMethods = false)
class DatabaseConfiguration {
    /** Starts after the encryption key is created, so a database without a key always means that the key was lost. */
    @Bean
    @DependsOn("keySource")
    @Nullable
    EmbeddedPostgres embeddedPostgres(Home home, Settings settings) {
        return settings.database() == null ? EmbeddedPostgres.start(home) : null;
    }

    @Bean
    DatabaseLogin databaseLogin(Settings settings, @Nullable EmbeddedPostgres embeddedPostgres) {
        return embeddedPostgres == null ? requireNonNull(settings.database()) : embeddedPostgres.login();
    }

    @Bean
    Database database(DatabaseLogin login, KeySource keys, Environment environment) {
        return new Database(
                login,
                keys,
                pool -> Binder.get(environment).bind("spring.datasource.hikari", Bindable.ofInstance(pool)));
    }

    @Bean
    PlanningJdbcTemplate jdbcTemplate(Database database) {
        return new PlanningJdbcTemplate(database);
    }

    /** Migrations get a connection of their own, with none of the pools' timeouts. */
    @Bean
    FlywayConfigurationCustomizer migrationConnection(DatabaseLogin login) {
        return flyway -> flyway.dataSource(
                login.url(), login.username(), login.password().value());
    }

    @Bean
    FlywayMigrationStrategy knownSchemasOnly() {
        return flyway -> new Schema(flyway).migrate();
    }

    @Bean
    KeySource keySource(Settings settings) {
        if (settings.keys() instanceof GeneratedKeySource generated) {
            generated.createIfAbsent();
        }
        return settings.keys();
    }

    @Bean
    @DependsOnDatabaseInitialization
    KeyRing keyRing(Database database, KeySource keys) {
        return new KeyRing(database, keys);
    }

    @Bean
    FieldEncryptor fieldEncryptor(KeyRing keys) {
        return new FieldEncryptor(keys);
    }
}
