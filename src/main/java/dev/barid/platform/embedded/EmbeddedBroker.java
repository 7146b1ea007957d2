package dev.barid.platform.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.platform.CannotStart;
import dev.barid.platform.Home;
import dev.barid.platform.Loopback;
import dev.barid.platform.Secret;
import java.io.ByteArrayInputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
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
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.io.ClassPathResource;

/** A real Artemis in this process, set up by the home's {@code artemis-config/broker.xml} or else the jar's. */
public final class EmbeddedBroker implements AutoCloseable {
    private final ActiveMQServer server;
    private final BrokerLogin login;
    private final Guests guests;

    private EmbeddedBroker(ActiveMQServer server, BrokerLogin login, Guests guests) {
        this.server = server;
        this.guests = guests;
        this.login = login;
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
        Configuration configuration = configuration(home, placeholders);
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
        return new EmbeddedBroker(server, new BrokerLogin("vm://" + port, BrokerSecurity.HUB_USER, password), guests);
    }

    /** Makes room for new guests, and hangs up on those whose login is no longer good. */
    public void refreshGuests() {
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
    public void close() throws Exception {
        server.stop();
    }
}
