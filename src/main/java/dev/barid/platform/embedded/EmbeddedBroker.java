package dev.barid.platform.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.platform.CannotStart;
import dev.barid.platform.Home;
import dev.barid.platform.Loopback;
import dev.barid.platform.Secret;
import java.io.ByteArrayInputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.deployers.impl.FileConfigurationParser;
import org.apache.activemq.artemis.core.security.impl.SecurityStoreImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.utils.XMLUtil;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.io.ClassPathResource;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** A real Artemis in this process, set up by the home's {@code artemis-config/broker.xml} or else the jar's. */
public final class EmbeddedBroker implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedBroker.class);
    private static final Duration WATCH_INTERVAL = Duration.ofSeconds(5);

    private final ScheduledExecutorService watchdog =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("broker-watchdog-"));
    private final Callable<ActiveMQServer> launcher;
    private final BrokerLogin login;
    private final Guests guests;
    private ActiveMQServer server;

    private EmbeddedBroker(Callable<ActiveMQServer> launcher, BrokerLogin login, Guests guests) throws Exception {
        this.launcher = launcher;
        this.guests = guests;
        this.login = login;
        this.server = launcher.call();
    }

    /** @param placeholders fills each {@code ${NAME}} in the file */
    public static Configuration configuration(Home home, UnaryOperator<String> placeholders) throws Exception {
        String xml = Files.exists(home.brokerConfig())
                ? Files.readString(home.brokerConfig())
                : new ClassPathResource("artemis-config/broker.xml").getContentAsString(UTF_8);
        byte[] filled = placeholders.apply(xml).getBytes(UTF_8);
        // The parser only logs what breaks its schema, and goes on.
        XMLUtil.validate(XMLUtil.streamToElement(new ByteArrayInputStream(filled)), "schema/artemis-server.xsd");
        Configuration configuration = new FileConfigurationParser().parseMainConfig(new ByteArrayInputStream(filled));
        configuration.setBrokerInstance(home.data().resolve("artemis").toFile());
        return configuration;
    }

    public static EmbeddedBroker start(Home home, int port, UnaryOperator<String> placeholders, Guests guests)
            throws Exception {
        if (Files.notExists(home.brokerConfig()) && !Loopback.isFree(port)) {
            throw new CannotStart("Port " + port + " is in use. Set barid.broker.port in application.yaml.");
        }
        Secret password = home.secret("broker-password");
        var broker = new EmbeddedBroker(
                () -> launch(configuration(home, placeholders), port, password, guests),
                new BrokerLogin("vm://" + port, BrokerSecurity.HUB_USER, password),
                guests);
        var unused = broker.watchdog.scheduleWithFixedDelay(
                broker::restartIfStopped, WATCH_INTERVAL.toSeconds(), WATCH_INTERVAL.toSeconds(), TimeUnit.SECONDS);
        return broker;
    }

    private static ActiveMQServer launch(Configuration configuration, int port, Secret password, Guests guests)
            throws Exception {
        // A cached permission would outlast the temporary queue that it was given for.
        configuration.setAuthorizationCacheSize(0);
        var security = new BrokerSecurity(password, guests);
        ActiveMQServer server =
                ActiveMQServers.newActiveMQServer(configuration, ManagementFactory.getPlatformMBeanServer(), security);
        server.addProtocolManagerFactory(new BoundedOpenWire());
        guests.prepare(server);
        // Artemis logs a failure to activate, and returns as if it had started.
        var failure = new AtomicReference<Exception>();
        server.registerActivationFailureListener(failure::set);
        server.start();
        Exception cause = failure.get();
        if (cause != null) {
            server.stop();
            throw new CannotStart("The embedded Artemis did not start (barid.broker.port is " + port + "): "
                    + NestedExceptionUtils.getMostSpecificCause(cause).getMessage());
        }
        hideFromConsoles(configuration, guests);
        return server;
    }

    /** Artemis stops itself when it cannot write, as on a full disk. */
    private synchronized void restartIfStopped() {
        try {
            if (!watchdog.isShutdown() && server.getState() == ActiveMQServer.SERVER_STATE.STOPPED) {
                LOG.warn("The embedded Artemis has stopped; starting it again");
                server = launcher.call();
            }
        } catch (Exception e) {
            LOG.error("The embedded Artemis did not start: {}", e.getMessage());
        }
    }

    /** Makes room for new guests, and hangs up on those whose login is no longer good. */
    public synchronized void refreshGuests() {
        try {
            guests.admitNewcomers();
            hideFromConsoles(server.getConfiguration(), guests);
        } catch (Exception e) {
            throw new IllegalStateException("The embedded Artemis did not take the new queues", e);
        }
        ((SecurityStoreImpl) server.getSecurityStore()).invalidateAuthenticationCache();
        for (ServerSession session : server.getSessions()) {
            String user = session.getUsername();
            if (user != null
                    && !user.equals(BrokerSecurity.HUB_USER)
                    && !guests.mayLogIn(user, session.getPassword())) {
                session.getRemotingConnection().fail(new ActiveMQSecurityException("The login has been withdrawn"));
            }
        }
    }

    /** An MBean browses, copies and sends with no check of permissions. */
    private static void hideFromConsoles(Configuration configuration, Guests guests) throws JMException {
        MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
        for (ObjectName name : beans.queryNames(new ObjectName(configuration.getJMXDomain() + ":address=*,*"), null)) {
            if (guests.isPrivate(ObjectName.unquote(name.getKeyProperty("address")))) {
                beans.unregisterMBean(name);
            }
        }
    }

    public BrokerLogin login() {
        return login;
    }

    @Override
    public synchronized void close() throws Exception {
        watchdog.shutdown();
        server.stop();
    }
}
