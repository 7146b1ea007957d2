package dev.barid.app.routes;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.account.Adapters;
import dev.barid.account.health.AccountHealth;
import dev.barid.app.settings.Settings;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.EnumNames;
import dev.barid.infra.route.RouteSource;
import dev.barid.infra.route.TemplatedRoute;
import dev.barid.ingress.file.drop.DroppedFile;
import dev.barid.notification.model.NotificationQueues;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.tracking.Tracker;
import dev.barid.queue.Lane;
import dev.barid.queue.OutboxQueue;
import dev.barid.queue.WorkQueues;
import dev.barid.queue.dispatch.LaneDepth;
import dev.barid.ratelimit.NodeRoles;
import dev.barid.shipment.tracking.ParcelUpdateProcessor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.camel.Route;
import org.apache.camel.component.jms.JmsConsumer;
import org.apache.commons.lang3.function.Failable;
import org.springframework.jms.listener.DefaultMessageListenerContainer;
import org.springframework.stereotype.Component;

/** Lists the routes for each account, lane, traffic class and kind of dropped file that this node needs. */
@Component
public class CoreRoutes implements RouteSource {
    private final WorkQueues workQueues;
    private final Accounts accounts;
    private final Adapters adapters;
    private final AccountHealth health;
    private final NodeRoles roles;
    private final long dropPeriod;

    CoreRoutes(WorkQueues workQueues, Accounts accounts, Adapters adapters, AccountHealth health, Settings settings) {
        this.roles = settings.roles();
        // Folders are scanned often enough to add little to the time for which a file must stay unchanged.
        this.dropPeriod =
                Math.max(200, Math.min(2_000, settings.drops().settle().toMillis() / 5));
        this.workQueues = workQueues;
        this.accounts = accounts;
        this.adapters = adapters;
        this.health = health;
    }

    @Override
    public List<TemplatedRoute> routes(CamelContext camel) {
        var routes = new ArrayList<TemplatedRoute>();
        accounts.all().forEach(account -> routes.addAll(accountRoutes(account)));
        workQueues.lanes().forEach(lane -> routes.addAll(laneRoutes(lane, camel)));
        if (roles.api()) {
            for (DroppedFile.Kind kind : DroppedFile.Kind.values()) {
                routes.add(TemplatedRoute.of(
                        "drop", "drop." + EnumNames.of(kind), Map.of("kind", kind.name(), "period", dropPeriod)));
            }
        }
        for (TrafficClass trafficClass : TrafficClass.OF_MESSAGES) {
            routes.addAll(outboxRoutes("fanout", NotificationQueues.fanOut(trafficClass)));
            routes.addAll(outboxRoutes("receipts", NotificationQueues.receipts(trafficClass)));
            routes.addAll(outboxRoutes("ordering", NotificationQueues.ordering(trafficClass)));
            if (roles.sends(trafficClass)) {
                routes.add(TemplatedRoute.of(
                        "campaigns", "campaigns." + trafficClass, Map.of("class", trafficClass.name())));
            }
        }
        routes.addAll(outboxRoutes("tracking-updates", ParcelUpdateProcessor.QUEUE));
        return routes;
    }

    /** Gives each lane the consumers that its accounts need after a reload. Replacing the route would stall the lane. */
    public void resizeLanes(CamelContext camel) {
        for (Lane lane : workQueues.lanes()) {
            Route route = camel.getRoute(lane.toString());
            if (route != null && route.getConsumer() instanceof JmsConsumer consumer) {
                consumer.getEndpoint().setConcurrentConsumers(consumersOf(lane));
                if (consumer.isStarted()) {
                    var container = (DefaultMessageListenerContainer) Failable.get(consumer::getListenerContainer);
                    container.setConcurrentConsumers(consumersOf(lane));
                }
            }
        }
    }

    private List<TemplatedRoute> accountRoutes(Account account) {
        String name = account.name();
        Map<String, Object> parameters = Map.of("account", name);
        var routes = new ArrayList<TemplatedRoute>();
        routes.add(TemplatedRoute.of("call", "call." + name, parameters)
                .withBeans(() -> Map.of("breaker." + name, health.circuitOf(account)))
                .withLateRemoval());
        if (adapters.as(MessageSender.class, account)
                .flatMap(MessageSender::lookUp)
                .isPresent()) {
            routes.add(TemplatedRoute.of("look-up", "look-up." + name, parameters));
        }
        if (adapters.as(Tracker.class, account).flatMap(Tracker::accountQueries).isPresent()) {
            routes.add(TemplatedRoute.of("tracking-poll", "tracking-poll." + name, parameters));
        }
        return routes;
    }

    private List<TemplatedRoute> laneRoutes(Lane lane, CamelContext camel) {
        String name = lane.toString();
        // Each lane has its own threads, so that no class waits for another's thread.
        Supplier<Map<String, Object>> threads = () ->
                Map.of("threads." + name, camel.getExecutorServiceManager().newCachedThreadPool(this, "call." + name));
        var release = TemplatedRoute.of("release", "release." + name, Map.of("lane", name));
        var consumer = TemplatedRoute.of("lane", name, Map.of("lane", name, "consumers", consumersOf(lane)))
                .withBeans(threads);
        return roles.sends(lane.trafficClass()) ? List.of(consumer, release) : List.of(release);
    }

    private int consumersOf(Lane lane) {
        return Math.max(1, workQueues.accountsOf(lane).size() * LaneDepth.SETS_A_NODE);
    }

    /** Every node relays an outbox queue, and the nodes with its role also consume it. */
    private List<TemplatedRoute> outboxRoutes(String template, OutboxQueue queue) {
        int linger = queue.trafficClass() == TrafficClass.TRANSACTIONAL ? 50 : 100;
        var relay =
                TemplatedRoute.of("relay", "relay." + queue.name(), Map.of("queue", queue.name(), "linger", linger));
        var consumer = TemplatedRoute.of(template, queue.name(), Map.of("queue", queue.name()));
        return roles.sends(queue.trafficClass()) ? List.of(consumer, relay) : List.of(relay);
    }
}
