package dev.barid.ingress.jms;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Catalog;
import dev.barid.infra.alert.ProblemMapper;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.input.Problem;
import dev.barid.infra.memory.MemoryBudget;
import dev.barid.infra.memory.RequestMemory;
import dev.barid.ingress.FlatRequest;
import jakarta.jms.JMSException;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.apache.camel.StatefulService;
import org.apache.camel.component.jms.JmsMessage;
import org.apache.camel.support.DefaultMessage;
import org.apache.camel.support.SynchronizationAdapter;
import org.springframework.jms.UncategorizedJmsException;
import org.springframework.stereotype.Component;

/** Turns a JMS message into a {@link JmsRequest}. None of its headers or properties travels on through a route. */
@Component
public class JmsRequestReader {
    /** When a body fails to arrive this often, the message is at fault and not the connection. */
    private static final int MAX_TRIES_TO_READ = 5;

    private final Catalog catalog;
    private final ProblemMapper failures;
    private final ThrottledLog failureLog;
    private final RequestMemory memory;

    JmsRequestReader(Catalog catalog, ProblemMapper failures, ThrottledLog failureLog, RequestMemory memory) {
        this.catalog = catalog;
        this.failures = failures;
        this.failureLog = failureLog;
        this.memory = memory;
    }

    public JmsRequest read(Exchange exchange) throws ActiveMQException {
        JmsMessage received = requireNonNull(exchange.getIn(JmsMessage.class));
        exchange.setIn(new DefaultMessage(exchange));
        String tenant = requireNonNull(exchange.getVariable("tenant", String.class));
        var request = new JmsRequest(
                catalog.tenant(tenant).orElseThrow(),
                requireNonNull(exchange.getVariable("kind", String.class)),
                received.getJmsSession());
        ClientMessage message = ((ActiveMQMessage) received.getJmsMessage()).getCoreMessage();
        MemoryBudget.Reservation reserved = memory.awaitRoomFor(JmsBodies.maxBytesOf(message));
        exchange.getExchangeExtension().addOnCompletion(new SynchronizationAdapter() {
            @Override
            public void onDone(Exchange done) {
                reserved.close();
            }
        });
        try {
            fill(request, message);
        } catch (RuntimeException | VirtualMachineError failure) {
            request.fail(failures.toProblem("Reading a JMS request", failure));
        }
        return request;
    }

    /** Whether the route or the whole hub is being stopped. */
    public boolean isStopping(Exchange exchange) {
        Route route = requireNonNull(exchange.getContext().getRoute(requireNonNull(exchange.getFromRouteId())));
        return route.getConsumer() instanceof StatefulService consumer
                && !consumer.isStarted()
                && !consumer.isStarting();
    }

    /** An exception of the JMS client is logged as an outage of the broker, and not as a bug in the hub. */
    public void report(Exchange exchange, Exception failure) {
        boolean ofBroker = failure instanceof JMSException || failure instanceof ActiveMQException;
        failureLog.reportRouteFailure(exchange, ofBroker ? new UncategorizedJmsException(failure) : failure);
    }

    private static void fill(JmsRequest request, ClientMessage message) throws ActiveMQException {
        request.setHeaders(JmsHeaders.of(message));
        request.setBody(bodyOf(message, request));
        if (request.headers().replyTo() != null
                && JmsReplies.replyQueueOf(request).isEmpty()) {
            String prefix = request.queues().replyPrefix();
            throw Problem.invalid("JMSReplyTo", "must be a temporary queue, or " + prefix + " and one word");
        }
    }

    private static byte[] bodyOf(ClientMessage message, JmsRequest request) throws ActiveMQException {
        try {
            return JmsBodies.json(message, request.isOfShipments() ? FlatRequest::toShipment : FlatRequest::toJson);
        } catch (ActiveMQException broken) {
            if (message.getDeliveryCount() < MAX_TRIES_TO_READ) {
                throw broken;
            }
            throw JmsBodies.damaged();
        }
    }
}
