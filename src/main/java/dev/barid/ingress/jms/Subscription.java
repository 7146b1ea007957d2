package dev.barid.ingress.jms;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientConsumer;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.core.client.impl.ClientSessionInternal;
import org.apache.activemq.artemis.core.protocol.core.impl.ActiveMQSessionContext;
import org.apache.activemq.artemis.jms.client.ActiveMQSession;
import org.apache.activemq.artemis.utils.AutoCreateUtil;
import org.apache.camel.util.function.ThrowingConsumer;

/**
 * A transacted session on one queue of one tenant. It has no thread, and costs nothing while the queue is empty. It
 * receives through Artemis's core API, as JMS would decode each body inside {@code receive()}: into the heap whatever
 * its size, and failing on a damaged body at each redelivery.
 */
final class Subscription implements AutoCloseable {
    private static final int MAX_BATCH_SIZE = 500;

    /** A batch ends with the message that reaches this size. */
    private static final int BATCH_BYTES = 128 << 10;

    /** How much the broker sends ahead of a batch. */
    private static final int WINDOW_BYTES = 64 << 10;

    private final TenantQueues queues;
    private final IntakeQueue queue;
    private final Session session;
    private final ClientSession core;
    private final ClientConsumer consumer;

    /** Received and not yet answered, oldest first. */
    private final List<ClientMessage> received = new ArrayList<>();

    Subscription(Connection connection, TenantQueues queues, IntakeQueue queue) throws JMSException, ActiveMQException {
        this.queues = queues;
        this.queue = queue;
        this.session = connection.createSession(Session.SESSION_TRANSACTED);
        this.core = ((ActiveMQSession) session).getCoreSession();
        try {
            var name = SimpleString.of(queues.nameOf(queue));
            AutoCreateUtil.autoCreateQueue(core, name, null);
            this.consumer = core.createConsumer(name, null, WINDOW_BYTES, -1, false);
        } catch (ActiveMQException | RuntimeException e) {
            session.close();
            throw e;
        }
    }

    /** The number that the connection's packets for this session carry. */
    long channelId() {
        var context = (ActiveMQSessionContext) ((ClientSessionInternal) core).getSessionContext();
        return context.getSessionChannel().getID();
    }

    void start() throws ActiveMQException {
        core.start();
    }

    boolean isClosed() {
        return consumer.isClosed();
    }

    /** Passes the oldest messages to the route. Returns the pause before the next batch, or empty if none is left. */
    synchronized Optional<Duration> processBatch(ThrowingConsumer<JmsBatch, Exception> route) throws Exception {
        boolean drained = isClosed() || receive();
        if (received.isEmpty()) {
            return Optional.empty();
        }
        try (var batch = new JmsBatch(queues, queue, session, List.copyOf(received))) {
            route.accept(batch);
            received.subList(0, batch.answered().size()).clear();
            if (received.isEmpty()) {
                return drained ? Optional.empty() : Optional.of(Duration.ZERO);
            }
            if (received.stream().anyMatch(JmsBodies::isStreamed)) {
                // A stream can be read only once. The broker counts no delivery attempt for what is unacknowledged.
                received.clear();
                core.rollback();
            }
            return Optional.of(batch.pause());
        }
    }

    /** Returns whether the queue ran empty. A streamed message ends the batch, as the next would discard its body. */
    private boolean receive() throws ActiveMQException {
        long bytes = received.stream().mapToLong(JmsBodies::maxBytesOf).sum();
        while (received.size() < MAX_BATCH_SIZE && bytes < BATCH_BYTES) {
            ClientMessage message = consumer.receiveImmediate();
            if (message == null) {
                return true;
            }
            received.add(message);
            bytes += JmsBodies.maxBytesOf(message);
        }
        return false;
    }

    /** Waits for the batch in progress, and hands what is unacknowledged back to the broker. */
    @Override
    public synchronized void close() throws JMSException {
        received.clear();
        session.close();
    }
}
