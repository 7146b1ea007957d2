package dev.barid.ingress.jms;

import dev.barid.infra.Json;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.HexFormat;
import java.util.Optional;
import org.apache.activemq.artemis.jms.client.ActiveMQQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Tells a producer what became of its message. */
@Component
public class JmsReplies {
    private static final Logger LOG = LoggerFactory.getLogger(JmsReplies.class);

    private final ConnectionFactory connections;

    JmsReplies(ConnectionFactory connections) {
        this.connections = connections;
    }

    /** The hub may write to any queue, so it follows {@code JMSReplyTo} only to a temporary or a reply queue. */
    static Optional<String> replyQueueOf(JmsRequest request) {
        return Optional.ofNullable(request.headers().replyTo())
                .filter(queue ->
                        TenantQueues.isTemporary(queue) || request.queues().isReply(queue));
    }

    /** Sends in the transaction that acknowledges the message, so that no request is dropped without a notice. */
    public void reportRejection(JmsRequest request) throws JMSException {
        ObjectNode notice = Json.MAPPER.valueToTree(request.reply().body());
        Field requestId = Field.root(request.json().path("request_id"), reportedAlready -> {});
        notice.put("message_id", request.headers().messageId())
                .put("correlation_id", request.headers().correlationId())
                .put("request_id", requestId.orNull(Parsers::externalId));
        send(request.session(), request.queues().rejected(), request, notice);
    }

    /** Sends outside that transaction, which a reply queue that is gone or closed would roll back for ever. */
    public void reply(JmsRequest request) {
        replyQueueOf(request).ifPresent(queue -> {
            try (Connection connection = connections.createConnection();
                    Session session = connection.createSession()) {
                send(session, queue, request, request.reply().body());
            } catch (InvalidDestinationException gone) {
                LOG.debug("The reply queue {} is gone", queue);
            } catch (JMSException | RuntimeException e) {
                LOG.warn(
                        "No reply went to {} of {}: {}", queue, request.queues().tenant(), e.getMessage());
            }
        });
    }

    /** Unlike a lane's message, a reply cannot be made again from the database, so it is journalled and never expires. */
    private static void send(Session session, String queue, JmsRequest request, Object body) throws JMSException {
        Message message = message(session, request, body);
        try (MessageProducer producer = session.createProducer(null)) {
            producer.send(
                    new ActiveMQQueue(queue),
                    message,
                    DeliveryMode.PERSISTENT,
                    Message.DEFAULT_PRIORITY,
                    Message.DEFAULT_TIME_TO_LIVE);
        }
    }

    private static Message message(Session session, JmsRequest request, Object body) throws JMSException {
        Message message = session.createTextMessage(Json.text(body));
        message.setIntProperty("status", request.reply().status());
        message.setStringProperty(RequestStampPlugin.TENANT, request.queues().tenant());
        JmsHeaders headers = request.headers();
        String correlationId = headers.correlationId();
        if (correlationId == null || correlationId.isEmpty()) {
            message.setJMSCorrelationID(headers.messageId());
        } else if (headers.correlatedByBytes()) {
            message.setJMSCorrelationIDAsBytes(HexFormat.of().parseHex(correlationId));
        } else {
            message.setJMSCorrelationID(correlationId);
        }
        return message;
    }
}
