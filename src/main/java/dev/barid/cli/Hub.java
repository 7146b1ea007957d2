package dev.barid.cli;

import dev.barid.cli.routes.OwnRoutes;
import dev.barid.platform.FileLease;
import dev.barid.platform.Home;
import java.net.URI;
import java.time.Clock;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** A running hub. */
public final class Hub implements AutoCloseable {
    private final FileLease lock;
    private final ConfigurableApplicationContext context;

    private Hub(FileLease lock, ConfigurableApplicationContext context) {
        this.lock = lock;
        this.context = context;
    }

    /** @throws CannotStart for whatever the user can mend */
    public static Hub start(Home home, Map<String, String> variables, Clock clock) {
        Installation installation = Installation.read(home, variables);
        FileLease lock = home.lock();
        try {
            Hub hub = new Hub(lock, application(installation, clock).run());
            hub.startOwn(installation.routes());
            installation.warnings().forEach(LoggerFactory.getLogger(Hub.class)::warn);
            return hub;
        } catch (RuntimeException e) {
            lock.close();
            LoggerFactory.getLogger(Hub.class).debug("The start failed", e);
            throw StartFailures.inPlainWords(e);
        }
    }

    private void startOwn(OwnRoutes routes) {
        try {
            routes.startIn(bean(CamelContext.class));
        } catch (RuntimeException e) {
            context.close();
            throw e;
        }
    }

    private static SpringApplication application(Installation installation, Clock clock) {
        var application = new SpringApplication(HubConfiguration.class);
        application.setEnvironment(Installation.environment(installation.home(), installation.variables()));
        application.setRegisterShutdownHook(false);
        application.addInitializers(context -> Map.of(
                        "installation",
                        installation,
                        "home",
                        installation.home(),
                        "settings",
                        installation.settings(),
                        "catalog",
                        installation.catalog(),
                        "accounts",
                        installation.accounts(),
                        "clock",
                        clock)
                .forEach(context.getBeanFactory()::registerSingleton));
        return application;
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    public URI url() {
        return localUrl("server.address", bean(Settings.class).port());
    }

    public URI managementUrl() {
        return localUrl("management.server.address", bean(Settings.class).managementPort());
    }

    private URI localUrl(String addressKey, int port) {
        String host = context.getEnvironment().getRequiredProperty(addressKey);
        return URI.create("http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port);
    }

    /** Lets the calls in flight finish and records them, then stops the embedded servers. */
    @Override
    public void close() {
        context.close();
        lock.close();
    }
}
