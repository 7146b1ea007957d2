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
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.embedded.BrokerClients;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.CoreAddressConfiguration;
import org.apache.activemq.artemis.core.config.DivertConfiguration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.impl.AddressInfo;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.core.settings.impl.PageFullMessagePolicy;
import org.jspecify.annotations.Nullable;

/** Declares each tenant's queues on the embedded broker, and decides what a producer with its API key may do. */
public final class TenantBrokerAccess implements BrokerClients {
    /** A key with none of these scopes may not log in, as it could only consume other keys' replies. */
    private static final Set<ApiScope> SENDING_SCOPES = Set.of(ApiScope.SEND, ApiScope.CAMPAIGNS, ApiScope.SHIPMENTS);

    private static final Set<CheckType> ON_REJECTED = Set.of(CONSUME, BROWSE);
    private static final Set<CheckType> ON_REPLIES = Set.of(CONSUME, BROWSE, CREATE_ADDRESS, CREATE_DURABLE_QUEUE);
    private static final Set<CheckType> ON_TEMPORARY =
            Set.of(CONSUME, BROWSE, CREATE_ADDRESS, CREATE_NON_DURABLE_QUEUE, DELETE_ADDRESS, DELETE_NON_DURABLE_QUEUE);

    private final Set<String> declared = new HashSet<>();
    private final Catalog catalog;
    private @Nullable ActiveMQServer broker;

    public TenantBrokerAccess(Catalog catalog) {
        this.catalog = catalog;
    }

    @Override
    public void prepare(ActiveMQServer broker) {
        this.broker = broker;
        Configuration configuration = broker.getConfiguration();
        configuration.registerBrokerPlugin(new RequestStampPlugin(catalog, broker));
        catalog.tenants().keySet().forEach(tenant -> declareQueuesOf(tenant, configuration));
        declared.addAll(catalog.tenants().keySet());
    }

    @Override
    public void provisionNewClients() throws Exception {
        ActiveMQServer running = requireNonNull(broker);
        var wanted = new ConfigurationImpl();
        wanted.getAddressSettings().putAll(running.getConfiguration().getAddressSettings());
        catalog.tenants().keySet().stream()
                .filter(tenant -> !declared.contains(tenant))
                .forEach(tenant -> declareQueuesOf(tenant, wanted));
        for (CoreAddressConfiguration address : wanted.getAddressConfigurations()) {
            running.getAddressSettingsRepository()
                    .addMatch(address.getName(), wanted.getAddressSettings().get(address.getName()));
            running.addOrUpdateAddressInfo(
                    new AddressInfo(SimpleString.of(address.getName()), address.getRoutingTypes()));
            for (QueueConfiguration queue : address.getQueueConfigs()) {
                running.createQueue(queue, true);
            }
        }
        for (DivertConfiguration divert : wanted.getDivertConfigurations()) {
            running.deployDivert(divert);
        }
        declared.addAll(catalog.tenants().keySet());
    }

    private void declareQueuesOf(String tenant, Configuration configuration) {
        var queues = new TenantQueues(tenant);
        declare(configuration, queues.rejected(), rejectedSettings());
        for (String intake : queues.intakes()) {
            declareIntake(configuration, intake);
        }
        for (TrafficClass trafficClass : TenantQueues.DIVERTED_CLASSES) {
            declareIntake(configuration, queues.diverted(trafficClass));
            configuration.addDivertConfiguration(divert(queues, trafficClass));
        }
    }

    /** An expired request returns to its own queue, marked, so the hub reports it and its secrets stay there. */
    private static void declareIntake(Configuration configuration, String queue) {
        declare(configuration, queue, new AddressSettings().setExpiryAddress(SimpleString.of(queue)));
    }

    /** The queues of one address are paged together, so a class gets its own, or a backlog would delay login codes. */
    private static DivertConfiguration divert(TenantQueues queues, TrafficClass trafficClass) {
        return new DivertConfiguration()
                .setName(queues.diverted(trafficClass) + ".divert")
                .setAddress(queues.intake(TenantQueues.NOTIFICATIONS))
                .setForwardingAddress(queues.diverted(trafficClass))
                .setFilterString(RequestStampPlugin.CLASS + " = '" + trafficClass + "'")
                .setExclusive(true);
    }

    /** No wildcard matches only the rejected queues. The ring size ignores paged messages, hence the page limit. */
    private static AddressSettings rejectedSettings() {
        return new AddressSettings()
                .setDefaultExclusiveQueue(false)
                .setDefaultRingSize(10_000)
                .setMaxSizeBytes(32L << 20)
                .setPageLimitBytes(64L << 20)
                .setPageFullMessagePolicy(PageFullMessagePolicy.DROP);
    }

    /** Settings in a home's {@code broker.xml} for this very queue take precedence. */
    private static void declare(Configuration configuration, String queue, AddressSettings settings) {
        configuration.addAddressConfiguration(new CoreAddressConfiguration()
                .setName(queue)
                .addRoutingType(RoutingType.ANYCAST)
                .addQueueConfiguration(QueueConfiguration.of(queue).setRoutingType(RoutingType.ANYCAST)));
        configuration.getAddressSettings().merge(queue, settings, AddressSettings::mergeCopy);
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
        return (queues.intakes().contains(address) && action == SEND)
                || (queues.rejected().equals(address) && ON_REJECTED.contains(action))
                || (queues.isReply(address) && ON_REPLIES.contains(action));
    }

    /** Includes the queues of tenants that have left the catalog. */
    @Override
    public boolean isPrivate(String address) {
        return TenantQueues.isAnyIntake(address);
    }
}
