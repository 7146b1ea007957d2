package dev.barid.ingress.jms;

import dev.barid.infra.memory.MemoryBudget;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.client.ClientMessage;

/** The oldest messages of one tenant's queue, on their way through a route. */
public final class JmsBatch implements AutoCloseable {
    /** Each try reads the waiting messages again. */
    private static final long MIN_PAUSE_MILLIS = 50;

    /** A reload may raise a limit, and an outage may end at any time. */
    private static final long MAX_PAUSE_MILLIS = 1_000;

    private final TenantQueues queues;
    private final IntakeQueue queue;
    private final Session session;
    private final List<ClientMessage> messages;
    private final List<JmsRequest> requests = new ArrayList<>();
    private final List<MemoryBudget.Reservation> reservations = new ArrayList<>();

    JmsBatch(TenantQueues queues, IntakeQueue queue, Session session, List<ClientMessage> messages) {
        this.queues = queues;
        this.queue = queue;
        this.session = session;
        this.messages = messages;
    }

    public boolean isOfShipments() {
        return queue == IntakeQueue.SHIPMENTS;
    }

    TenantQueues queues() {
        return queues;
    }

    /** The session whose commit acknowledges the messages. */
    Session session() {
        return session;
    }

    List<ClientMessage> messages() {
        return messages;
    }

    /** Adds the request of the next message, and keeps its memory until the batch is closed. */
    void add(JmsRequest request, MemoryBudget.Reservation reservation) {
        requests.add(request);
        reservations.add(reservation);
    }

    List<JmsRequest> unanswered() {
        return requests.stream().filter(request -> !request.isAnswered()).toList();
    }

    /** The requests before the first that must wait. Those behind it wait too, which keeps the order. */
    List<JmsRequest> answered() {
        return requests.stream().takeWhile(JmsRequest::isAnswered).toList();
    }

    void acknowledge() throws ActiveMQException, JMSException {
        List<ClientMessage> done = messages.subList(0, answered().size());
        for (ClientMessage message : done) {
            message.acknowledge();
        }
        if (!done.isEmpty()) {
            session.commit();
        }
    }

    /** How long to leave the unanswered messages before they are tried again. */
    Duration pause() {
        long asked = unanswered().stream()
                .findFirst()
                .map(request -> request.retryAfter().toMillis())
                .orElse(0L);
        return Duration.ofMillis(Math.max(MIN_PAUSE_MILLIS, Math.min(asked, MAX_PAUSE_MILLIS)));
    }

    @Override
    public void close() {
        reservations.forEach(MemoryBudget.Reservation::close);
    }
}
