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
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.jms.client.ActiveMQQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Tells a producer what became of its messages. */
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

    /** Sends in the transaction that acknowledges the messages, so that no request is dropped without a notice. */
    public void reportRejections(JmsBatch batch) throws JMSException {
        List<JmsRequest> refused = batch.answered().stream()
                .filter(request -> request.reply().refusesAny())
                .toList();
        if (!refused.isEmpty()) {
            send(batch.session(), batch.queues().rejected(), refused, JmsReplies::noticeOf);
        }
    }

    private static ObjectNode noticeOf(JmsRequest request) {
        ObjectNode notice = Json.MAPPER.valueToTree(request.reply().body());
        Field requestId = Field.root(request.json().path("request_id"), reportedAlready -> {});
        return notice.put("message_id", request.headers().messageId())
                .put("correlation_id", request.headers().correlationId())
                .put("request_id", requestId.orNull(Parsers::externalId));
    }

    /** Sends outside that transaction, which a reply queue that is gone or closed would roll back for ever. */
    public void reply(JmsBatch batch) {
        var byQueue = new LinkedHashMap<String, List<JmsRequest>>();
        for (JmsRequest request : batch.answered()) {
            replyQueueOf(request)
                    .ifPresent(queue -> byQueue.computeIfAbsent(queue, any -> new ArrayList<>())
                            .add(request));
        }
        byQueue.forEach(
                (queue, requests) -> replyTo(queue, requests, batch.queues().tenant()));
    }

    /**
     * The replies share a transaction, and so one round trip to the broker. The first to a temporary queue goes alone, as
     * the broker logs an error for each message of a transaction whose queue is gone.
     */
    private void replyTo(String queue, List<JmsRequest> requests, String tenant) {
        int alone = TenantQueues.isTemporary(queue) ? 1 : 0;
        try (Connection connection = connections.createConnection()) {
            sendReplies(connection, false, queue, requests.subList(0, alone));
            sendReplies(connection, true, queue, requests.subList(alone, requests.size()));
        } catch (InvalidDestinationException gone) {
            LOG.debug("The reply queue {} is gone", queue);
        } catch (JMSException | RuntimeException e) {
            LOG.warn("No reply went to {} of {}: {}", queue, tenant, e.getMessage());
        }
    }

    private static void sendReplies(Connection connection, boolean transacted, String queue, List<JmsRequest> requests)
            throws JMSException {
        if (requests.isEmpty()) {
            return;
        }
        try (Session session = connection.createSession(transacted, Session.AUTO_ACKNOWLEDGE)) {
            send(session, queue, requests, request -> request.reply().body());
            if (transacted) {
                session.commit();
            }
        }
    }

    /** One commit takes the answered messages off their queue, and publishes the notices of rejection. */
    public void acknowledge(JmsBatch batch) throws ActiveMQException, JMSException {
        batch.acknowledge();
    }

    /** Unlike a lane's message, a reply cannot be made again from the database, so it is journalled and never expires. */
    private static void send(
            Session session, String queue, List<JmsRequest> requests, Function<JmsRequest, Object> bodyOf)
            throws JMSException {
        var destination = new ActiveMQQueue(queue);
        try (MessageProducer producer = session.createProducer(null)) {
            for (JmsRequest request : requests) {
                producer.send(
                        destination,
                        message(session, request, bodyOf.apply(request)),
                        DeliveryMode.PERSISTENT,
                        Message.DEFAULT_PRIORITY,
                        Message.DEFAULT_TIME_TO_LIVE);
            }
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
