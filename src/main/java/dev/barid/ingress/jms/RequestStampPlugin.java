package dev.barid.ingress.jms;

import static java.util.stream.Collectors.joining;

import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.TrafficClass;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
 * Stamps each request with its traffic class and its key's scopes, and keeps a reply from another tenant's temporary
 * queue. It runs in the embedded broker, which alone knows the sender's key and the queue's owner.
 */
final class RequestStampPlugin implements ActiveMQServerMessagePlugin {
    /** The property of a reply that names its tenant. */
    static final String TENANT = "tenant";

    /** The property of a request that the diverts filter by. It decides only in which queue the request waits. */
    static final String CLASS = "barid_class";

    private static final String SCOPES = "_BARID_SCOPES";

    private final Catalog catalog;
    private final ActiveMQServer broker;

    RequestStampPlugin(Catalog catalog, ActiveMQServer broker) {
        this.catalog = catalog;
        this.broker = broker;
    }

    /** An outside broker sets no stamp, which means all scopes. A forged stamp there can only give up scopes. */
    static Set<ApiScope> scopesOf(Message request) {
        Object stamp = request.getObjectProperty(SCOPES);
        Set<ApiScope> scopes = EnumSet.allOf(ApiScope.class);
        if (stamp != null) {
            List<String> names = List.of(stamp.toString().split(" ", -1));
            scopes.removeIf(scope -> !names.contains(scope.name()));
        }
        return scopes;
    }

    @Override
    public void beforeSend(ServerSession session, Transaction tx, Message message, boolean direct, boolean noAutoCreate)
            throws ActiveMQException {
        if (catalog.tenant(session.getUsername()).isPresent()) {
            Optional<Caller> sender = catalog.callerWithKey(session.getPassword());
            stamp(message, sender.orElseThrow(() -> new ActiveMQSecurityException("The API key has been withdrawn")));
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

    /** An unknown type counts as normal, so that refusing a misspelt campaign does not delay a login code. */
    private TrafficClass classOf(Message request) {
        return NotificationTypePeeker.notificationType(request)
                .flatMap(catalog::type)
                .map(type -> type.rules().trafficClass())
                .orElse(TrafficClass.NORMAL);
    }

    private void requireOwnQueue(Message reply) throws ActiveMQSecurityException {
        Queue queue = broker.locateQueue(reply.getAddress());
        if (queue != null && !String.valueOf(queue.getUser()).equals(reply.getStringProperty(TENANT))) {
            throw new ActiveMQSecurityException("The temporary queue is another tenant's");
        }
    }
}
