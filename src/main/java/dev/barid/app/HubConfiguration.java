package dev.barid.app;

import static java.util.Objects.requireNonNull;

import dev.barid.account.Accounts;
import dev.barid.account.Adapters;
import dev.barid.api.auth.Operators;
import dev.barid.app.home.ValidatedHome;
import dev.barid.app.settings.Settings;
import dev.barid.catalog.Catalog;
import dev.barid.infra.Home;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.crypto.KeySource;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.DatabaseLogin;
import dev.barid.infra.embedded.BrokerLogin;
import dev.barid.infra.embedded.EmbeddedBroker;
import dev.barid.infra.embedded.EmbeddedPostgres;
import dev.barid.ingress.jms.RawBodyInterceptor;
import dev.barid.ingress.jms.TenantBrokerAccess;
import dev.barid.queue.LaneMessage;
import dev.barid.ratelimit.NodeRoles;
import java.time.Clock;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.flyway.autoconfigure.FlywayConfigurationCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.DependsOn;
import org.springframework.core.env.Environment;

/** The servers and keys that the hub stands on: its own, unless the settings name others. */
@SpringBootConfiguration(proxyBeanMethods = false)
@EnableAutoConfiguration
@ComponentScan(basePackages = "dev.barid", excludeFilters = @ComponentScan.Filter(ManagementContextConfiguration.class))
class HubConfiguration {
    /** After the key is made, so that a database without one always means a key that was lost. */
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

    /** Migrations get a connection of their own, with none of the pools' timeouts. */
    @Bean
    FlywayConfigurationCustomizer migrationConnection(DatabaseLogin login) {
        return flyway -> flyway.dataSource(
                login.url(), login.username(), login.password().value());
    }

    @Bean
    @Nullable
    EmbeddedBroker embeddedBroker(Home home, Settings settings, Catalog catalog, Environment environment)
            throws Exception {
        return settings.broker() == null
                ? EmbeddedBroker.start(
                        home,
                        settings.brokerPort(),
                        environment::resolveRequiredPlaceholders,
                        new TenantBrokerAccess(catalog))
                : null;
    }

    @Bean(destroyMethod = "stop")
    JmsPoolConnectionFactory jmsConnectionFactory(Settings settings, @Nullable EmbeddedBroker embeddedBroker) {
        BrokerLogin login = embeddedBroker == null ? requireNonNull(settings.broker()) : embeddedBroker.login();
        var artemis = new ActiveMQConnectionFactory(
                login.url(), login.user(), login.password().value());
        // With the default buffer, a busy consumer would sit on messages that an idle one could take.
        artemis.setConsumerWindowSize(0);
        artemis.setCallTimeout(LaneMessage.LEASE.toMillis());
        if (embeddedBroker == null) {
            // So that the broker takes a frozen node's messages back, and a node leaves a frozen broker, in seconds.
            artemis.setConnectionTTL(10_000);
            artemis.setClientFailureCheckPeriod(3_000);
        }
        artemis.getServerLocator().addIncomingInterceptor(new RawBodyInterceptor());
        var pool = new JmsPoolConnectionFactory();
        pool.setConnectionFactory(artemis);
        pool.setMaxSessionsPerConnection(-1);
        return pool;
    }

    @Bean
    NodeRoles roles(Settings settings) {
        return settings.roles();
    }

    @Bean
    Operators operators(ValidatedHome validated) {
        return validated.operators();
    }

    @Bean
    Adapters adapters(Accounts accounts, CamelContext camel, Settings settings, Clock clock, FieldEncryptor encryptor) {
        return new Adapters(accounts, camel, settings.publicUrl(), clock, encryptor);
    }
}
