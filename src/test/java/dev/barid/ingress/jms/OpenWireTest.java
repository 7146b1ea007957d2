package dev.barid.ingress.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barid.infra.input.JsonBody;
import dev.barid.testing.JmsProducer;
import java.util.List;
import javax.jms.BytesMessage;
import javax.jms.Connection;
import javax.jms.JMSException;
import javax.jms.JMSSecurityException;
import javax.jms.MapMessage;
import javax.jms.Message;
import javax.jms.MessageConsumer;
import javax.jms.MessageProducer;
import javax.jms.Session;
import javax.jms.TemporaryQueue;
import javax.jms.TextMessage;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OpenWireTest extends JmsTestBase {
    private Connection connection;
    private Session session;
    private MessageProducer sender;
    private TemporaryQueue replyQueue;
    private MessageConsumer replies;

    @BeforeEach
    void logIn() throws JMSException {
        connection = new ActiveMQConnectionFactory("tcp://127.0.0.1:" + port).createConnection("shop", "sender-key");
        connection.start();
        session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
        sender = session.createProducer(session.createQueue("barid.in.shop.notifications"));
        replyQueue = session.createTemporaryQueue();
        replies = session.createConsumer(replyQueue);
    }

    @AfterEach
    void logOut() throws JMSException {
        connection.close();
    }

    private TextMessage ask(Message request) throws JMSException {
        request.setJMSReplyTo(replyQueue);
        sender.send(request);
        return (TextMessage) replies.receive(JmsProducer.PATIENCE_MILLIS);
    }

    @Test
    void aReplyIsCorrelatedByTheIdThatTheProducerSaw() throws JMSException {
        MapMessage request = session.createMapMessage();
        request.setString("notification_type", "plain");
        request.setString("phone", PHONE);
        request.setString("template_params.code", "1234");

        TextMessage reply = ask(request);

        assertThat(reply.getJMSCorrelationID()).isEqualTo(request.getJMSMessageID());
        assertThat(reply.getIntProperty("status")).isEqualTo(202);
        assertThat(reply.getText()).contains("notification_id");
        replies.close();
        replyQueue.delete();
    }

    @Test
    void anObjectIsNeverDeserialised() throws Exception {
        int before = DeserializationProbe.TRIPPED.get();
        Message request = session.createObjectMessage(new DeserializationProbe());

        assertThat(ask(request).getText()).contains("ObjectMessage");

        assertThat(producer.nextRejection().at("/message_id")).isEqualTo(request.getJMSMessageID());
        assertThat(DeserializationProbe.TRIPPED).hasValue(before);
    }

    @Test
    void aKeysScopesAndItsTenantsBoundsHold() throws Exception {
        Message campaign = session.createTextMessage(JmsProducer.json("news", "r1"));
        campaign.setStringProperty("_BARID_SCOPES", "SEND CAMPAIGNS");

        assertThat(ask(campaign).getIntProperty("status")).isEqualTo(403);

        assertThat(producer.nextRejection().at("/request_id")).isEqualTo("r1");
        for (String queue : List.of("barid.in.other.notifications", "barid.in.shop.notifications,barid.sms.bulk")) {
            assertThatThrownBy(() -> session.createProducer(session.createQueue(queue)))
                    .isInstanceOf(JMSSecurityException.class);
        }
        for (String queue : List.of("barid.in.shop.notifications", "barid.in.>", "barid.reply.shop.*")) {
            assertThatThrownBy(() -> session.createConsumer(session.createQueue(queue)))
                    .isInstanceOf(JMSSecurityException.class);
        }
    }

    @Test
    void aMessageThatIsTooLargeIsAnsweredAndAnEnormousOneEndsItsConnection() throws Exception {
        BytesMessage large = session.createBytesMessage();
        large.writeBytes(new byte[JsonBody.MAX_BYTES + 1]);
        BytesMessage enormous = session.createBytesMessage();
        enormous.writeBytes(new byte[4 * JsonBody.MAX_BYTES]);

        assertThat(ask(large).getIntProperty("status")).isEqualTo(413);
        assertThatThrownBy(() -> sender.send(enormous)).isInstanceOf(JMSException.class);

        assertThat(producer.nextRejection().status()).isEqualTo(413);
        assertThat(producer.ask(producer.request("plain", "next")).status()).isEqualTo(202);
    }
}
