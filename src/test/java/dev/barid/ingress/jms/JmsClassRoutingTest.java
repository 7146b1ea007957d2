package dev.barid.ingress.jms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Secret;
import dev.barid.infra.input.JsonBody;
import dev.barid.testing.JmsProducer;
import dev.barid.testing.Sent;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.apache.activemq.artemis.jms.client.ActiveMQQueue;
import org.apache.camel.CamelContext;
import org.apache.camel.spi.RouteController;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only the transactional consumer runs, so a message on another queue was put there by the broker. */
@Tag("slow")
class JmsClassRoutingTest extends JmsTestBase {
    private static final String INTAKE = "barid.in.shop.notifications";
    private static final List<String> STOPPED = List.of("jms.in.notifications.normal", "jms.in.notifications.bulk");

    /** A small request, one that is large unless compressed, and one that is large even then. */
    private static final List<String> PADDINGS =
            List.of("", "x".repeat(300_000), HexFormat.of().formatHex(Secret.randomBytes(300_000)));

    private final RouteController routes = hub.bean(CamelContext.class).getRouteController();

    @BeforeEach
    void stopTheOtherConsumers() throws Exception {
        for (String route : STOPPED) {
            routes.stopRoute(route);
        }
    }

    @AfterEach
    void startThem() throws Exception {
        for (String route : STOPPED) {
            routes.startRoute(route);
        }
    }

    /** Takes that many from a class's queue, and gives their message ids. */
    private List<String> take(int count, String trafficClass) throws JMSException {
        var ids = new ArrayList<String>();
        try (Connection connection = hub.bean(ConnectionFactory.class).createConnection();
                Session session = connection.createSession(Session.SESSION_TRANSACTED);
                var queue = session.createConsumer(new ActiveMQQueue(INTAKE + "." + trafficClass))) {
            connection.start();
            while (ids.size() < count) {
                var message = (ActiveMQMessage) queue.receive(JmsProducer.PATIENCE_MILLIS);
                assertThat(message).as("message %d", ids.size()).isNotNull();
                ids.add(JmsHeaders.of(message.getCoreMessage()).messageId());
                // The broker reads no more pages while 2 MB are unacknowledged.
                if (ids.size() % 500 == 0) {
                    session.commit();
                }
            }
            session.commit();
        }
        return ids;
    }

    /** The request's type comes last, behind a nested field of the same name. */
    private static String padded(String type, String padding) {
        return "{'template_params': {'notification_type': 'plain', 'code': '%s'}, 'notification_type': '%s'}"
                .formatted(padding, type)
                .replace('\'', '"');
    }

    @Test
    void aCodeIsSentWhileThousandsOfBulkRequestsBeforeItLieUntouched() throws JMSException {
        var sent = new ArrayList<String>();
        try (var factory = new ActiveMQConnectionFactory("tcp://127.0.0.1:" + port);
                JMSContext batch = factory.createContext("shop", "shop-key", JMSContext.SESSION_TRANSACTED)) {
            var intake = batch.createQueue(INTAKE);
            for (int index = 0; index < 3_000; index++) {
                Message request = batch.createTextMessage(JmsProducer.json("news", null));
                batch.createProducer().send(intake, request);
                sent.add(request.getJMSMessageID());
            }
            batch.commit();
        }

        new Sent(shop, producer.ask(producer.request("plain", "code")).at("/notification_id"))
                .await("PROVIDER_ACCEPTED");

        assertThat(hub.count("notification")).isOne();
        assertThat(take(sent.size(), "bulk")).isEqualTo(sent);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&compressLargeMessage=true"})
    void aClassKeepsItsOrderAndIdsWhateverTheBodiesKindAndSize(String options) throws JMSException {
        var sent = new ArrayList<String>();
        try (var core = new JmsProducer(port, "shop", "shop-key", options)) {
            for (String padding : PADDINGS) {
                BytesMessage bytes = core.session.createBytesMessage();
                bytes.writeBytes(padded("news", padding).getBytes(UTF_8));
                MapMessage map = core.session.createMapMessage();
                map.setString("template_params.code", padding);
                map.setString("notification_type", "news");
                for (Message request : List.of(core.text(padded("news", padding)), bytes, map)) {
                    core.send(request);
                    sent.add(request.getJMSMessageID());
                }
            }
        }

        assertThat(take(sent.size(), "bulk")).isEqualTo(sent);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void soItDoesFromOpenWire(boolean compressed) throws Exception {
        var sent = new ArrayList<String>();
        var factory = new org.apache.activemq.ActiveMQConnectionFactory("tcp://127.0.0.1:" + port);
        factory.setUseCompression(compressed);
        try (var connection = factory.createConnection("shop", "shop-key")) {
            var session = connection.createSession(true, Session.SESSION_TRANSACTED);
            var sender = session.createProducer(session.createQueue(INTAKE));
            for (String padding : PADDINGS) {
                var bytes = session.createBytesMessage();
                bytes.writeBytes(padded("news", padding).getBytes(UTF_8));
                var map = session.createMapMessage();
                map.setString("template_params.code", padding);
                map.setString("notification_type", "news");
                for (var request : List.of(session.createTextMessage(padded("news", padding)), bytes, map)) {
                    sender.send(request);
                    sent.add(request.getJMSMessageID());
                }
            }
            session.commit();
        }

        assertThat(take(sent.size(), "bulk")).isEqualTo(sent);
    }

    @Test
    void theTypeDecidesWhateverClassTheMessageClaims() throws JMSException {
        Message bulk = producer.request("news", "bulk");
        bulk.setStringProperty(RequestStampPlugin.CLASS, "transactional");
        Message code = producer.request("plain", "code");
        code.setStringProperty(RequestStampPlugin.CLASS, "bulk");

        producer.send(bulk);

        assertThat(producer.ask(code).correlationId()).isEqualTo("code");
        assertThat(take(1, "bulk")).containsExactly(bulk.getJMSMessageID());
    }

    @Test
    void theTypeIsSoughtAsFarAsARequestMayReachAndWhatHasNoneWaitsAsNormal() throws JMSException {
        int room = JsonBody.MAX_BYTES - padded("news", "").length();
        Message largest = producer.text(padded("news", "x".repeat(room)));
        var sent = new ArrayList<String>();

        producer.send(largest);
        for (Message request : List.of(
                producer.request("misspelt", null),
                producer.text("{'notification_type'"),
                producer.text(padded("news", "x".repeat(room + 100_000))),
                producer.session.createObjectMessage("news"))) {
            producer.send(request);
            sent.add(request.getJMSMessageID());
        }

        assertThat(take(1, "bulk")).containsExactly(largest.getJMSMessageID());
        assertThat(take(sent.size(), "normal")).isEqualTo(sent);
    }
}
