package dev.barid.ingress.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barid.catalog.reader.CatalogReader;
import dev.barid.infra.Loopback;
import dev.barid.infra.embedded.BrokerLogin;
import dev.barid.infra.embedded.EmbeddedBroker;
import dev.barid.testing.JmsProducer;
import dev.barid.testing.Ports;
import dev.barid.testing.TestHome;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQQueue;
import org.apache.activemq.artemis.jms.client.ActiveMQSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The embedded broker alone, with tenants whose names begin alike. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TenantBrokerAccessTest {
    private final int port = Ports.reserve();
    private final MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
    private EmbeddedBroker broker;
    private ActiveMQConnectionFactory hub;
    private JmsProducer shop;
    private JmsProducer shopEu;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        TestHome home = TestHome.in(folder).with("catalog/tenants.yaml", """
                shop: {api_keys: [shop-key, {key: reader-key, scopes: [read, users]}], time_zone: UTC}
                shop.eu: {api_keys: [eu-key], time_zone: UTC}
                cafe: {api_keys: [cafe-key], time_zone: UTC}
                """);
        for (String type : List.of("catalog/types/plain.yaml", "catalog/types/news.yaml")) {
            home.with(type, Files.readString(Path.of("src/test/resources/test-home", type)));
        }
        broker = EmbeddedBroker.start(
                home.home(),
                port,
                xml -> xml.replace("${barid.broker.port}", Integer.toString(port))
                        .replace("${barid.broker.address}", Loopback.HOST)
                        .replace("<name>barid</name>", "<name>access-test</name>"),
                new TenantBrokerAccess(CatalogReader.read(home.files())));
        BrokerLogin login = broker.login();
        hub = new ActiveMQConnectionFactory(
                login.url(), login.user(), login.password().value());
        try (JMSContext context = hub.createContext()) {
            for (String queue : List.of("barid.sms.bulk", "barid.reply.shop.eu.app")) {
                context.createProducer().send(new ActiveMQQueue(queue), "{}");
            }
        }
        shop = new JmsProducer(port, "shop", "shop-key");
        shopEu = new JmsProducer(port, "shop.eu", "eu-key");
    }

    @AfterAll
    void stop() throws Exception {
        shop.close();
        shopEu.close();
        hub.close();
        broker.close();
    }

    @ParameterizedTest
    @CsvSource({
        "shop, guess",
        "shop, eu-key",
        "shop, reader-key",
        "shop,",
        "barid:hub, shop-key",
        "ACTIVEMQ.CLUSTER.ADMIN.USER, CHANGE ME!!"
    })
    void aLoginNeedsOneOfThatTenantsKeysThatMaySend(String user, String password) {
        try (var factory = new ActiveMQConnectionFactory("tcp://127.0.0.1:" + port)) {
            assertThatThrownBy(() -> factory.createConnection(user, password)).isInstanceOf(JMSSecurityException.class);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "barid.in.shop.eu.notifications",
                "barid.in.shop.rejected",
                "barid.in.shop.anything",
                "barid.in.shop.notifications.bulk",
                "barid.reply.shop.eu.app",
                "barid.sms.bulk",
                "activemq.management"
            })
    void aProducerSendsOnlyToItsOwnIntake(String queue) {
        assertThatThrownBy(() -> shop.sendTo(queue)).isInstanceOf(JMSSecurityException.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "barid.in.shop.notifications",
                "barid.in.shop.eu.rejected",
                "barid.in.shop.notifications.bulk",
                "barid.reply.shop.eu.app",
                "barid.reply.shop.#",
                "barid.sms.bulk",
                "barid.dead"
            })
    void aProducerReadsOnlyItsOwnAnswers(String queue) {
        assertThatThrownBy(() -> shop.receiverOf(queue)).isInstanceOf(JMSSecurityException.class);
        assertThatThrownBy(() ->
                        shop.session.createBrowser(new ActiveMQQueue(queue)).getEnumeration())
                .isInstanceOf(JMSException.class);
    }

    @Test
    void aTenantGetsItsQueuesAtItsFirstLogin() throws Exception {
        var rejected =
                new ObjectName("org.apache.activemq.artemis:broker=\"access-test\",queue=\"barid.in.cafe.rejected\",*");
        assertThatThrownBy(() -> new JmsProducer(port, "cafe", "guess")).isInstanceOf(JMSSecurityException.class);
        assertThat(beans.queryNames(rejected, null)).isEmpty();

        new JmsProducer(port, "cafe", "cafe-key").close();

        assertThat(beans.queryNames(rejected, null)).hasSize(1);
    }

    @Test
    void aTenantWithADotHasItsOwnReplyQueues() throws JMSException {
        assertThat(shopEu.receiverOf("barid.reply.shop.eu.app").receive(JmsProducer.PATIENCE_MILLIS))
                .isNotNull();
    }

    @Test
    void aTemporaryQueueIsItsTenantsAlone() throws JMSException {
        String theirs = shopEu.replyQueue().getQueueName();

        assertThatThrownBy(() -> shop.receiverOf(theirs)).isInstanceOf(JMSSecurityException.class);
        assertThatThrownBy(() -> shop.sendTo(theirs)).isInstanceOf(JMSSecurityException.class);
    }

    @Test
    void aProducerCanNeitherTapAnAddressNorTakeALanesName() {
        ClientSession core = ((ActiveMQSession) shop.session).getCoreSession();
        String temporary = UUID.randomUUID().toString();

        assertThat(List.of(
                        QueueConfiguration.of(temporary)
                                .setAddress("barid.in.shop.notifications")
                                .setDurable(false),
                        QueueConfiguration.of(temporary).setAddress("barid.#").setDurable(false),
                        QueueConfiguration.of("barid.email.bulk").setAddress("barid.reply.shop.app")))
                .allSatisfy(queue -> assertThatThrownBy(() -> core.createQueue(queue))
                        .isInstanceOf(ActiveMQSecurityException.class));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".normal", ".bulk"})
    void noConsoleCanBrowseAnIntakeQueueByItsMBeanOrAsTheHub(String ending) throws Exception {
        List<String> shown =
                beans.queryNames(new ObjectName("org.apache.activemq.artemis:broker=\"access-test\",*"), null).stream()
                        .map(ObjectName::toString)
                        .toList();

        assertThat(shown)
                .anyMatch(name -> name.contains("queue=\"barid.in.shop.rejected\""))
                .noneMatch(name -> name.matches(".*barid\\.in\\..*\\.notifications.*"));
        try (JMSContext context = hub.createContext()) {
            assertThatThrownBy(() -> context.createBrowser(new ActiveMQQueue("barid.in.shop.notifications" + ending))
                            .getEnumeration())
                    .isInstanceOf(JMSSecurityException.class);
        }
    }

    @Test
    void theRejectedQueueIsARingWhateverTheTenantsName() throws Exception {
        var queue = new ObjectName(
                "org.apache.activemq.artemis:broker=\"access-test\",queue=\"barid.in.shop.eu.rejected\",*");

        assertThat(beans.getAttribute(beans.queryNames(queue, null).iterator().next(), "RingSize"))
                .isEqualTo(10_000L);
    }

    @ParameterizedTest
    @CsvSource({"plain, ''", "unknown, .normal", "news, .bulk"})
    void aRequestThatIsHandedBackAgainAndAgainKeepsItsPlace(String type, String ending) throws JMSException {
        String first = JmsProducer.json(type, "first");
        shopEu.send(shopEu.text(first));
        shopEu.send(shopEu.request(type, "second"));

        try (JMSContext context = hub.createContext(JMSContext.SESSION_TRANSACTED)) {
            var intake = context.createConsumer(new ActiveMQQueue("barid.in.shop.eu.notifications" + ending));
            for (int delivery = 0; delivery < 12; delivery++) {
                assertThat(intake.receiveBody(String.class, JmsProducer.PATIENCE_MILLIS))
                        .isEqualTo(first);
                context.rollback();
            }
        }
    }
}
