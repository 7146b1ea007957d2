package dev.barid.ingress.jms;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.infra.alert.ProblemMapper;
import dev.barid.infra.input.Problem;
import dev.barid.infra.memory.MemoryBudget;
import dev.barid.infra.memory.RequestMemory;
import dev.barid.ingress.FlatRequest;
import java.util.Optional;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.springframework.stereotype.Component;

/** Turns JMS messages into {@link JmsRequest}s. None of their headers or properties travels on through a route. */
@Component
public class JmsRequestReader {
    /** When a body fails to arrive this often, the message is at fault and not the connection. */
    private static final int MAX_TRIES_TO_READ = 5;

    private final Catalog catalog;
    private final ProblemMapper failures;
    private final RequestMemory memory;

    JmsRequestReader(Catalog catalog, ProblemMapper failures, RequestMemory memory) {
        this.catalog = catalog;
        this.failures = failures;
        this.memory = memory;
    }

    /** Stops at a message for which the node has no memory now, and reads none of a tenant that a reload has removed. */
    public void read(JmsBatch batch) throws ActiveMQException {
        Optional<Tenant> tenant = catalog.tenant(batch.queues().tenant());
        if (tenant.isEmpty()) {
            return;
        }
        for (ClientMessage message : batch.messages()) {
            Optional<MemoryBudget.Reservation> room = memory.roomFor(JmsBodies.maxBytesOf(message));
            if (room.isEmpty()) {
                return;
            }
            var request = new JmsRequest(tenant.get());
            batch.add(request, room.get());
            try {
                fill(request, message, batch.isOfShipments());
            } catch (RuntimeException | VirtualMachineError failure) {
                request.fail(failures.toProblem("Reading a JMS request", failure));
            }
        }
    }

    private static void fill(JmsRequest request, ClientMessage message, boolean ofShipments) throws ActiveMQException {
        request.setHeaders(JmsHeaders.of(message));
        request.setBody(bodyOf(message, ofShipments));
        if (request.headers().replyTo() != null
                && JmsReplies.replyQueueOf(request).isEmpty()) {
            String prefix = request.queues().replyPrefix();
            throw Problem.invalid("JMSReplyTo", "must be a temporary queue, or " + prefix + " and one word");
        }
    }

    private static byte[] bodyOf(ClientMessage message, boolean ofShipments) throws ActiveMQException {
        try {
            return JmsBodies.json(message, ofShipments ? FlatRequest::toShipment : FlatRequest::toJson);
        } catch (ActiveMQException broken) {
            if (message.getDeliveryCount() >= MAX_TRIES_TO_READ) {
                throw JmsBodies.damaged();
            }
            // The broker counts a try only for a message whose acknowledgement is rolled back.
            message.individualAcknowledge();
            throw broken;
        }
    }
}
