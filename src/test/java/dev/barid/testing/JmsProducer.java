package dev.barid.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Json;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.List;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.apache.activemq.artemis.jms.client.ActiveMQQueue;
import org.apache.activemq.artemis.jms.client.ActiveMQSession;

/** A tenant's producer on the Artemis client. Its replies go to a temporary queue unless it names another. */
public final class JmsProducer implements AutoCloseable {
    public static final String PHONE = "+447400123456";

    /** Only ends a test that has failed. */
    public static final long PATIENCE_MILLIS = 60_000;

    public record Received(Message message, int status, String correlationId, String text) {
        static Received of(Message message) throws JMSException {
            assertThat(message).as("an answer").isNotNull();
            return new Received(
                    message,
                    message.getIntProperty("status"),
                    message.getJMSCorrelationID(),
                    message.getBody(String.class));
        }

        public String at(String pointer) {
            return Json.MAPPER.readTree(text).at(pointer).asString();
        }
    }

    public final Session session;
    public final MessageProducer sender;

    private final ActiveMQConnectionFactory factory;
    private final Connection connection;
    private final String intake;
    private final MessageConsumer rejected;
    private Queue replyQueue;
    private MessageConsumer replies;

    public JmsProducer(int port, String tenant, String key) throws JMSException {
        this(port, tenant, key, "");
    }

    /** @param options more of the client's URL, each behind an ampersand */
    public JmsProducer(int port, String tenant, String key, String options) throws JMSException {
        factory = new ActiveMQConnectionFactory("tcp://127.0.0.1:" + port + "?consumerWindowSize=0" + options);
        connection = factory.createConnection(tenant, key);
        connection.start();
        session = connection.createSession();
        intake = "barid.in." + tenant + ".notifications";
        sender = session.createProducer(new ActiveMQQueue(intake));
        rejected = receiverOf("barid.in." + tenant + ".rejected");
        replyQueue = session.createTemporaryQueue();
        replies = session.createConsumer(replyQueue);
    }

    /** For a test type whose only parameter is a code. */
    public static String json(String type, String requestId) {
        return "{%s'notification_type': '%s', 'template_params': {'code': '%s'}, 'recipients': [{'phone': '%s'}]}"
                .formatted(requestId == null ? "" : "'request_id': '" + requestId + "', ", type, TestHub.CODE, PHONE)
                .replace('\'', '"');
    }

    /** It may use single quotes for JSON's double ones. */
    public Message text(String json) throws JMSException {
        return session.createTextMessage(json.replace('\'', '"'));
    }

    /** Its request id is its correlation id too. */
    public Message request(String type, String requestId) throws JMSException {
        Message message = text(json(type, requestId));
        message.setJMSCorrelationID(requestId);
        return message;
    }

    public Queue replyQueue() {
        return replyQueue;
    }

    public void replyTo(String queue) throws JMSException {
        replyQueue = new ActiveMQQueue(queue);
        replies = session.createConsumer(replyQueue);
    }

    public void send(Message message) throws JMSException {
        if (message.getJMSReplyTo() == null) {
            message.setJMSReplyTo(replyQueue);
        }
        sender.send(message);
    }

    /** By the core API, as JMS can only say how long a message is to live. */
    public void sendExpired(Message message) throws JMSException {
        message.setJMSReplyTo(replyQueue);
        message.setJMSExpiration(1);
        sendAsItIs(message);
    }

    public void sendAsItIs(Message message) {
        try (var core = ((ActiveMQSession) session).getCoreSession().createProducer(intake)) {
            core.send(((ActiveMQMessage) message).getCoreMessage().setDurable(true));
        } catch (ActiveMQException e) {
            throw new IllegalStateException(e);
        }
    }

    public void sendTo(String queue) throws JMSException {
        session.createProducer(new ActiveMQQueue(queue)).send(text("{}"));
    }

    @com.google.errorprone.annotations.CanIgnoreReturnValue
    public Received ask(Message message) throws JMSException {
        send(message);
        return nextReply();
    }

    public MessageConsumer receiverOf(String queue) throws JMSException {
        return session.createConsumer(new ActiveMQQueue(queue));
    }

    public Received nextReply() throws JMSException {
        return Received.of(replies.receive(PATIENCE_MILLIS));
    }

    public Received nextRejection() throws JMSException {
        return Received.of(rejected.receive(PATIENCE_MILLIS));
    }

    /** Takes those that are there now. */
    @com.google.errorprone.annotations.CanIgnoreReturnValue
    public List<Received> rejections() throws JMSException {
        var all = new ArrayList<Received>();
        for (Message next = rejected.receiveNoWait(); next != null; next = rejected.receiveNoWait()) {
            all.add(Received.of(next));
        }
        return all;
    }

    @Override
    public void close() throws JMSException {
        connection.close();
        factory.close();
    }
}
