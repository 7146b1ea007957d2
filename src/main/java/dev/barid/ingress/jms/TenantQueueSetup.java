package dev.barid.ingress.jms;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.config.DivertConfiguration;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.impl.AddressInfo;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.core.settings.impl.PageFullMessagePolicy;

/**
 * Sets up tenants' queues on one run of the embedded broker. Each queue and divert costs a sync of the disk, so they
 * are made when the tenant logs in. Their settings are there from the start, for the queues in the journal.
 */
final class TenantQueueSetup {
    private final ActiveMQServer broker;
    private final Set<String> withSettings = new HashSet<>();
    private final Set<String> withQueues = new HashSet<>();

    /** The broker has not started yet. */
    TenantQueueSetup(ActiveMQServer broker, Collection<String> tenants) {
        this.broker = broker;
        withSettings.addAll(tenants);
        tenants.forEach(tenant -> broker.getConfiguration().getAddressSettings().putAll(settingsOf(tenant)));
    }

    synchronized void addSettings(String tenant) {
        if (withSettings.add(tenant)) {
            settingsOf(tenant).forEach(broker.getAddressSettingsRepository()::addMatch);
        }
    }

    synchronized void createQueues(String tenant) throws Exception {
        if (withQueues.contains(tenant)) {
            return;
        }
        addSettings(tenant);
        var queues = new TenantQueues(tenant);
        createQueue(queues.rejected());
        for (IntakeQueue queue : IntakeQueue.values()) {
            createQueue(queues.nameOf(queue));
            if (queue.divertedClass != null) {
                createDivert(queues, queue);
            }
        }
        withQueues.add(tenant);
    }

    private void createQueue(String name) throws Exception {
        if (broker.locateQueue(name) == null) {
            broker.addOrUpdateAddressInfo(new AddressInfo(SimpleString.of(name), RoutingType.ANYCAST));
            broker.createQueue(QueueConfiguration.of(name).setRoutingType(RoutingType.ANYCAST), true);
        }
    }

    /** The queues of one address are paged together, so a class gets its own, or a backlog would delay login codes. */
    private void createDivert(TenantQueues queues, IntakeQueue target) throws Exception {
        String name = queues.nameOf(target) + ".divert";
        if (broker.getPostOffice().getBinding(SimpleString.of(name)) == null) {
            broker.deployDivert(new DivertConfiguration()
                    .setName(name)
                    .setAddress(queues.nameOf(IntakeQueue.NOTIFICATIONS))
                    .setForwardingAddress(queues.nameOf(target))
                    .setFilterString(RequestStampPlugin.CLASS + " = '" + target.divertedClass + "'")
                    .setExclusive(true));
        }
        // Artemis would write each stored divert again at every start.
        broker.getStorageManager().deleteDivertConfiguration(name);
    }

    /** Settings in a home's {@code broker.xml} for this very queue take precedence. */
    private Map<String, AddressSettings> settingsOf(String tenant) {
        var queues = new TenantQueues(tenant);
        var settings = new HashMap<>(Map.of(queues.rejected(), rejectedSettings()));
        for (IntakeQueue queue : IntakeQueue.values()) {
            // An expired request returns to its own queue, marked, so the hub reports it and its secrets stay there.
            String name = queues.nameOf(queue);
            settings.put(name, new AddressSettings().setExpiryAddress(SimpleString.of(name)));
        }
        Map<String, AddressSettings> fromFile = broker.getConfiguration().getAddressSettings();
        settings.replaceAll((name, own) -> {
            AddressSettings written = fromFile.get(name);
            return written == null ? own : written.mergeCopy(own);
        });
        return settings;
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
}
