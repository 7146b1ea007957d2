package dev.barid.ingress.jms;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.TrafficClass;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerMessagePlugin;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.utils.UUIDGenerator;

/**
 * Runs in the embedded broker, which alone knows whose key sent a request and whose a temporary queue is, and sees a
 * request before it joins a queue.
 */
final class RequestStampPlugin implements ActiveMQServerMessagePlugin {
    /** On an answer: the tenant that it is for. */
    static final String TENANT = "tenant";

    /** On a request: what the diverts sort it by. It decides only where the request waits. */
    static final String CLASS = "barid_class";

    private static final String SCOPES = "_BARID_SCOPES";

    private final Catalog catalog;
    private final ActiveMQServer broker;

    RequestStampPlugin(Catalog catalog, ActiveMQServer broker) {
        this.catalog = catalog;
        this.broker = broker;
    }

    /** An outside broker knows no keys and sets no mark, and a producer that sets its own there only gives up scopes. */
    static Set<ApiScope> scopesOf(Message request) {
        Object mark = request.getObjectProperty(SCOPES);
        return Stream.of(ApiScope.values())
                .filter(scope ->
                        mark == null || List.of(mark.toString().split(" ", -1)).contains(scope.name()))
                .collect(toSet());
    }

    @Override
    public void beforeSend(ServerSession session, Transaction tx, Message message, boolean direct, boolean noAutoCreate)
            throws ActiveMQException {
        if (catalog.tenant(session.getUsername()).isPresent()) {
            stamp(
                    message,
                    catalog.callerWithKey(session.getPassword())
                            .orElseThrow(() -> new ActiveMQSecurityException("The API key has been withdrawn")));
        } else if (message.getAddress() != null && TenantQueues.isTemporary(message.getAddress())) {
            requireOwnQueue(message);
        }
    }

    private void stamp(Message request, Caller sender) {
        request.putStringProperty(CLASS, classOf(request).toString());
        if (request.getUserID() == null) {
            request.setUserID(UUIDGenerator.getInstance().generateUUID());
        }
        request.putStringProperty(
                SCOPES, sender.scopes().stream().map(ApiScope::name).collect(joining(" ")));
        request.reencode();
    }

    /** A campaign with a misspelt type is as many messages, and refusing them must not hold up a code either. */
    private TrafficClass classOf(Message request) {
        return NotificationTypePeeker.notificationType(request)
                .flatMap(catalog::type)
                .map(type -> type.rules().trafficClass())
                .orElse(TrafficClass.NORMAL);
    }

    private void requireOwnQueue(Message answer) throws ActiveMQSecurityException {
        Queue queue = broker.locateQueue(answer.getAddress());
        if (queue != null && !String.valueOf(queue.getUser()).equals(answer.getStringProperty(TENANT))) {
            throw new ActiveMQSecurityException("The temporary queue is another tenant's");
        }
    }
}
