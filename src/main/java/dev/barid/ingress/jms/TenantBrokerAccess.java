package dev.barid.ingress.jms;

import static java.util.Objects.requireNonNull;
import static org.apache.activemq.artemis.core.security.CheckType.BROWSE;
import static org.apache.activemq.artemis.core.security.CheckType.CONSUME;
import static org.apache.activemq.artemis.core.security.CheckType.CREATE_ADDRESS;
import static org.apache.activemq.artemis.core.security.CheckType.CREATE_DURABLE_QUEUE;
import static org.apache.activemq.artemis.core.security.CheckType.CREATE_NON_DURABLE_QUEUE;
import static org.apache.activemq.artemis.core.security.CheckType.DELETE_ADDRESS;
import static org.apache.activemq.artemis.core.security.CheckType.DELETE_NON_DURABLE_QUEUE;
import static org.apache.activemq.artemis.core.security.CheckType.SEND;

import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Catalog;
import dev.barid.infra.embedded.BrokerClients;
import java.util.Collections;
import java.util.Set;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerQueuePlugin;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Gives a tenant its queues on the embedded broker, and decides what a producer with its API key may do. */
@Component
public final class TenantBrokerAccess implements BrokerClients {
    /** A key with none of these scopes may not log in, as it could only consume other keys' replies. */
    private static final Set<ApiScope> SENDING_SCOPES = Set.of(ApiScope.SEND, ApiScope.CAMPAIGNS, ApiScope.SHIPMENTS);

    private static final Set<CheckType> ON_REJECTED = Set.of(CONSUME, BROWSE);
    private static final Set<CheckType> ON_REPLIES = Set.of(CONSUME, BROWSE, CREATE_ADDRESS, CREATE_DURABLE_QUEUE);
    private static final Set<CheckType> ON_TEMPORARY =
            Set.of(CONSUME, BROWSE, CREATE_ADDRESS, CREATE_NON_DURABLE_QUEUE, DELETE_ADDRESS, DELETE_NON_DURABLE_QUEUE);

    private final Catalog catalog;
    private volatile @Nullable ActiveMQServer broker;
    private volatile @Nullable TenantQueueSetup setup;
    private volatile Runnable onNewIntakeQueue = () -> {};

    public TenantBrokerAccess(Catalog catalog) {
        this.catalog = catalog;
    }

    @Override
    public void prepare(ActiveMQServer broker) {
        this.broker = broker;
        this.setup = new TenantQueueSetup(broker, catalog.tenants().keySet());
        broker.getConfiguration().registerBrokerPlugin(new RequestStampPlugin(catalog, broker));
        broker.getConfiguration().registerBrokerPlugin(new ActiveMQServerQueuePlugin() {
            @Override
            public void afterCreateQueue(Queue queue) {
                if (TenantQueues.isAnyIntake(queue.getName().toString())) {
                    onNewIntakeQueue.run();
                }
            }
        });
    }

    void onNewIntakeQueue(Runnable listener) {
        onNewIntakeQueue = listener;
    }

    boolean exists(String queue) {
        return requireNonNull(broker).locateQueue(queue) != null;
    }

    @Override
    public void provisionNewClients() {
        catalog.tenants().keySet().forEach(requireNonNull(setup)::addSettings);
    }

    @Override
    public void beforeLogin(String tenant) throws Exception {
        requireNonNull(setup).createQueues(tenant);
    }

    @Override
    public boolean mayLogIn(String tenant, String apiKey) {
        return catalog.callerWithKey(apiKey)
                .filter(caller -> caller.tenant().name().equals(tenant))
                .filter(caller -> !Collections.disjoint(caller.scopes(), SENDING_SCOPES))
                .isPresent();
    }

    @Override
    public boolean isAllowed(String tenant, CheckType action, String address) {
        var queues = new TenantQueues(tenant);
        if (TenantQueues.isTemporary(address)) {
            Queue queue = requireNonNull(broker).locateQueue(address);
            return ON_TEMPORARY.contains(action)
                    && (queue == null || SimpleString.of(tenant).equals(queue.getUser()));
        }
        return (action == SEND && queues.isOpenToProducers(address))
                || (queues.rejected().equals(address) && ON_REJECTED.contains(action))
                || (queues.isReply(address) && ON_REPLIES.contains(action));
    }

    /** Includes the queues of tenants that have left the catalog. */
    @Override
    public boolean isPrivate(String address) {
        return TenantQueues.isAnyIntake(address);
    }
}
