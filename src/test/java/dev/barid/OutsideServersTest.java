package dev.barid;

import static dev.barid.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barid.infra.Home;
import dev.barid.infra.Secret;
import dev.barid.infra.StartupException;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.DatabaseLogin;
import dev.barid.infra.embedded.EmbeddedPostgres;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.core.message.MessageSimulator;
import dev.barid.simulator.core.tracking.TrackingSimulator;
import dev.barid.testing.Api;
import dev.barid.testing.Cable;
import dev.barid.testing.JmsProducer;
import dev.barid.testing.OutsideBroker;
import dev.barid.testing.Ports;
import dev.barid.testing.Sent;
import dev.barid.testing.Shipped;
import dev.barid.testing.TestHub;
import dev.barid.testing.TwilioCallbacks;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Message;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.camel.CamelContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.core.io.ClassPathResource;

/** A hub that reaches PostgreSQL and Artemis over TCP, with nothing but Spring's settings. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("own-hub")
class OutsideServersTest {
    private static final String PHONE = "+447400123456";

    private final int brokerPort = Ports.reserve();
    private final String key = Base64.getEncoder().encodeToString(Secret.randomBytes(FieldEncryptor.KEY_BYTES));
    private EmbeddedPostgres postgres;
    private OutsideBroker broker;
    private Cable toDatabase;
    private Cable toBroker;
    private TestHub hub;
    private MessageSimulator twilio;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        postgres = EmbeddedPostgres.start(new Home(folder));
        broker = new OutsideBroker(folder.resolve("artemis"), brokerPort);
        toDatabase = new Cable(
                URI.create(postgres.login().url().substring("jdbc:".length())).getPort());
        toBroker = new Cable(brokerPort);
        hub = new TestHub()
                .set("SPRING_DATASOURCE_URL", "jdbc:postgresql://127.0.0.1:" + toDatabase.port() + "/postgres")
                .set("SPRING_DATASOURCE_USERNAME", postgres.login().username())
                .set("SPRING_DATASOURCE_PASSWORD", postgres.login().password().value())
                .set("SPRING_ARTEMIS_BROKER_URL", "tcp://127.0.0.1:" + toBroker.port())
                .set("SPRING_ARTEMIS_USER", "barid")
                .set("SPRING_ARTEMIS_PASSWORD", OutsideBroker.PASSWORD)
                .set("BARID_ENCRYPTION_KEY", key)
                .start();
        twilio = hub.simulator.twilio();
    }

    @BeforeEach
    void startClean() {
        hub.reset();
    }

    @AfterAll
    void stop() throws Exception {
        hub.close();
        toDatabase.close();
        toBroker.close();
        broker.close();
        postgres.close();
    }

    private int readiness() {
        return new Api(hub.managementUrl(), "")
                .unchecked("GET", "/actuator/health/readiness", "")
                .status();
    }

    @Test
    void theHubStartsNoServersOfItsOwnAndTheseNeedAPassword() {
        hub.as("shop").sendCode("plain", PHONE).await("DELIVERED");

        assertThat(hub.home.data()).isDirectoryNotContaining(Files::isDirectory);
        assertThatThrownBy(() -> DriverManager.getConnection(postgres.login().url(), "barid", "guess"))
                .hasMessageContaining("password");
        try (var stranger = new ActiveMQConnectionFactory("tcp://127.0.0.1:" + brokerPort)) {
            assertThatThrownBy(stranger::createConnection).isInstanceOf(JMSSecurityException.class);
        }
    }

    @Test
    void withTheDatabaseDownNothingIsAcknowledgedAndAllGoesOnAfterwards() throws IOException {
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));
        Sent sent = hub.as("shop").sendCode("plain", PHONE).await("PROVIDER_ACCEPTED");
        MessageCall call = twilio.calls().get(0);
        String request = "{'notification_type': 'plain', 'template_params': {'code': '1'}, 'recipients': ['u1']}";

        toDatabase.cut();
        try {
            assertThat(List.of(
                            hub.as("shop").post("/v1/notifications", request),
                            hub.as("shop").get("/v1/notifications/" + sent.id()),
                            TwilioCallbacks.report(call, "delivered"),
                            hub.as("shop").post("/v1/notifications", request)))
                    .extracting(Api.Answer::status)
                    .containsOnly(503);
            assertThat(readiness()).isEqualTo(503);
        } finally {
            toDatabase.mend();
        }

        eventually(() ->
                assertThat(TwilioCallbacks.report(call, "delivered").status()).isEqualTo(200));
        eventually(() -> assertThat(readiness()).isEqualTo(200));
        sent.await("DELIVERED");
        assertThat(hub.count("notification")).isOne();
        assertThat(hub.takeErrorsLogged()).isEmpty();
    }

    @Test
    void withTheDatabaseDownNoShipmentOrPushIsAcknowledgedAndACallInFlightIsRecordedAfterwards() throws IOException {
        TrackingSimulator provider = hub.simulator.track17();
        Shipped first = Shipped.send(hub.as("shop"), "1ZX00T570300004219", "").await("REGISTERED");
        String push = new ClassPathResource("17track/updated-delivered.json").getContentAsString(UTF_8);
        provider.setFaults(Faults.NONE.withLatency(Duration.ofMillis(500)));
        Shipped inFlight = Shipped.send(hub.as("shop"), "LV10000001", "");
        eventually(() -> assertThat(provider.isTracking("LV10000001")).isTrue());

        toDatabase.cut();
        try {
            assertThat(provider.post(push)).isEqualTo(503);
            assertThat(hub.as("shop")
                            .post("/v1/shipments", "{'shipments': [{'tracking_number': 'LV10000002'}]}")
                            .status())
                    .isEqualTo(503);
        } finally {
            toDatabase.mend();
        }

        eventually(() -> assertThat(provider.post(push)).isEqualTo(200));
        first.awaitStatus("DELIVERED");
        inFlight.await("REGISTERED");
        assertThat(hub.count("shipment")).isEqualTo(2);
        assertThat(provider.charges()).isEqualTo(2);
        assertThat(hub.takeErrorsLogged()).isEmpty();
    }

    @Test
    void withTheDatabaseDownJmsRequestsWaitInOrderAndOutlastAStoppedRoute() throws Exception {
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));
        var routes = hub.bean(CamelContext.class);
        try (var producer = new JmsProducer(brokerPort, "shop", OutsideBroker.PASSWORD)) {
            toDatabase.cut();
            try {
                for (int index = 0; index < 5; index++) {
                    producer.send(producer.request("plain", "r" + index));
                }
                eventually(() -> assertThat(routes.getInflightRepository().size("jms.in.notifications"))
                        .isOne());
                routes.getRouteController().stopRoute("jms.in.notifications");
                routes.getRouteController().startRoute("jms.in.notifications");
            } finally {
                toDatabase.mend();
            }

            for (int index = 0; index < 5; index++) {
                assertThat(producer.nextReply().correlationId()).isEqualTo("r" + index);
            }
            assertThat(producer.rejections()).isEmpty();
        }
        assertThat(hub.count("notification")).isEqualTo(5);
        assertThat(hub.takeErrorsLogged()).isEmpty();
    }

    @Test
    void aJmsRequestWithNoIdOfAnyKindIsStoredOnceThoughItsAcknowledgementIsLost() throws Exception {
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));
        DatabaseLogin login = postgres.login();
        try (var producer = new JmsProducer(brokerPort, "shop", OutsideBroker.PASSWORD);
                Connection lock = DriverManager.getConnection(
                        login.url(), login.username(), login.password().value());
                Statement sql = lock.createStatement()) {
            producer.sender.setDisableMessageID(true);
            producer.sender.setDisableMessageTimestamp(true);
            lock.setAutoCommit(false);
            sql.execute("LOCK notification IN SHARE MODE");
            producer.send(producer.text(JmsProducer.json("plain", null)));
            eventually(() -> assertThat(
                            hub.count(
                                    "pg_stat_activity WHERE wait_event_type = 'Lock' AND query ILIKE '%INSERT INTO notification%'"))
                    .isOne());

            toBroker.cut();
            try {
                lock.commit();
                eventually(() -> assertThat(hub.count("notification")).isOne());
            } finally {
                toBroker.mend();
            }

            // An equal message is another request. Its reply comes after those to the first, of which there may be two.
            Message equal = producer.text(JmsProducer.json("plain", null));
            equal.setJMSCorrelationID("equal");
            producer.send(equal);
            eventually(() -> assertThat(producer.nextReply().correlationId()).isEqualTo("equal"));
        }
        assertThat(hub.count("notification")).isEqualTo(2);
    }

    @Test
    void theSettingsForAnOutsideBrokerKeepAProducerToItsOwnQueuesAndReportWhatExpires() throws JMSException {
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));
        try (var producer = new JmsProducer(brokerPort, "shop", OutsideBroker.PASSWORD)) {
            assertThat(List.of(
                            "barid.in.shop.notifications",
                            "barid.in.shop.notifications.bulk",
                            "barid.in.other.notifications",
                            "barid.sms.bulk",
                            "barid.reply.shop.eu.app"))
                    .allSatisfy(queue -> assertThatThrownBy(() -> producer.receiverOf(queue))
                            .isInstanceOf(JMSSecurityException.class));
            assertThatThrownBy(() -> producer.sendTo("barid.in.other.notifications"))
                    .isInstanceOf(JMSSecurityException.class);

            producer.replyTo("barid.reply.shop.app");
            assertThat(producer.ask(producer.request("news", "bulk")).status()).isEqualTo(202);
            producer.sendExpired(producer.request("plain", "late"));

            assertThat(producer.nextReply().at("/errors/0/field")).isEqualTo("JMSExpiration");
            assertThat(producer.nextRejection().at("/request_id")).isEqualTo("late");
        }
    }

    @Test
    void onAnOutsideBrokerACodePassesWhatItsProducerMarksAsBulk() throws Exception {
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));
        var routes = hub.bean(CamelContext.class).getRouteController();
        try (var producer = new JmsProducer(brokerPort, "shop", OutsideBroker.PASSWORD)) {
            routes.stopRoute("jms.in.notifications.bulk");
            try {
                Message bulk = producer.request("news", "bulk");
                bulk.setStringProperty("barid_class", "bulk");
                producer.send(bulk);

                assertThat(producer.ask(producer.request("plain", "code")).correlationId())
                        .isEqualTo("code");
            } finally {
                routes.startRoute("jms.in.notifications.bulk");
            }
            assertThat(producer.nextReply().correlationId()).isEqualTo("bulk");

            Message late = producer.request("news", "late");
            late.setStringProperty("barid_class", "bulk");
            producer.sendExpired(late);
            assertThat(producer.nextRejection().at("/errors/0/field")).isEqualTo("JMSExpiration");
        }
    }

    @Test
    void withTheBrokerDownRequestsAreAcceptedAndGoOutOnItsReturn() throws IOException {
        toBroker.cut();
        Sent sent;
        try {
            sent = hub.as("shop").sendCode("plain", PHONE);
            assertThat(sent.states()).containsExactly("PLANNED");
            assertThat(readiness()).isEqualTo(200);
        } finally {
            toBroker.mend();
        }

        sent.await("DELIVERED");
        assertThat(twilio.calls()).hasSize(1);
    }

    @Test
    void whatWasAcceptedIsSentAsTheCatalogThenStoodAndNoOtherKeyOpensIt() throws IOException {
        hub.admin().post("/admin/v1/pause", "{'class': 'bulk'}");
        Sent sent = hub.as("shop")
                .send(
                        "{'notification_type': 'promo.sale', 'template_params': {'offer': 'Half price', 'url': 'a.example'}, 'recipients': [{'phone': '"
                                + PHONE + "'}]}");
        sent.await("PLANNED");
        hub.stop();
        Files.delete(hub.home.catalog().resolve("types/promo.sale.yaml"));
        Files.move(
                hub.home.providers().resolve("twilio.yaml"),
                hub.home.providers().resolve("renamed.yaml"));

        hub.set("BARID_ENCRYPTION_KEY", Base64.getEncoder().encodeToString(new byte[FieldEncryptor.KEY_BYTES]));
        assertThatThrownBy(hub::start).isInstanceOf(StartupException.class).hasMessageContaining("encryption key");
        hub.set("BARID_ENCRYPTION_KEY", key).start();
        hub.admin().post("/admin/v1/resume", "{'class': 'bulk'}");

        sent.await("DELIVERED");
        assertThat(sent.delivery().path("provider").asString()).isEqualTo("renamed");
        assertThat(twilio.calls())
                .extracting(MessageCall::text)
                .containsExactly("Acme: Half price a.example Reply STOP to opt out.");
    }
}
