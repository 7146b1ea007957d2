package dev.barid.cli;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Backlogs;
import dev.barid.dispatch.Lane;
import dev.barid.dispatch.OutboxQueue;
import dev.barid.dispatch.health.AccountHealth;
import dev.barid.dispatch.release.LaneDepth;
import dev.barid.imports.drop.Drop;
import dev.barid.notification.Queues;
import dev.barid.platform.Names;
import dev.barid.provider.Account;
import dev.barid.provider.Accounts;
import dev.barid.provider.Adapters;
import dev.barid.provider.Messenger;
import dev.barid.provider.tracking.Tracker;
import dev.barid.shipment.update.ParcelUpdates;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.TemplatedRouteBuilder;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.rest.RestDefinition;
import org.apache.camel.model.rest.VerbDefinition;
import org.apache.camel.spring.boot.CamelContextConfiguration;
import org.springframework.stereotype.Component;

/** Makes the routes of this home from the templates in {@code routes/}: one for each class, lane, account and kind of file. */
@Component
class RouteSet implements CamelContextConfiguration {
    private static final Pattern BEAN_AND_METHOD = Pattern.compile("direct:(\\w+)\\.(\\w+)");

    private final Backlogs backlogs;
    private final Accounts accounts;
    private final Adapters adapters;
    private final AccountHealth health;

    RouteSet(Backlogs backlogs, Accounts accounts, Adapters adapters, AccountHealth health) {
        this.backlogs = backlogs;
        this.accounts = accounts;
        this.adapters = adapters;
        this.health = health;
    }

    @Override
    public void beforeApplicationStart(CamelContext camel) {
        for (Account account : accounts.all()) {
            camel.getRegistry().bind("breaker." + account.name(), health.circuitOf(account));
            add(camel, "call", "call." + account.name(), Map.of("account", account.name()));
            if (adapters.as(Messenger.class, account).flatMap(Messenger::lookUp).isPresent()) {
                add(camel, "look-up", "look-up." + account.name(), Map.of("account", account.name()));
            }
            if (adapters.as(Tracker.class, account)
                    .flatMap(Tracker::bookkeeping)
                    .isPresent()) {
                add(camel, "rounds", "rounds." + account.name(), Map.of("account", account.name()));
            }
        }
        for (Lane lane : backlogs.lanes()) {
            // Unbounded, since call slots bound the calls; and apart, so that no class waits for another's thread.
            camel.getRegistry()
                    .bind(
                            "threads." + lane,
                            camel.getExecutorServiceManager().newCachedThreadPool(this, "call." + lane));
            int consumers = Math.max(1, backlogs.accountsOf(lane).size() * LaneDepth.SETS_A_NODE);
            add(camel, "lane", lane.toString(), Map.of("lane", lane.toString(), "consumers", consumers));
            add(camel, "release", "release." + lane, Map.of("lane", lane.toString()));
        }
        for (RestDefinition rest : ((ModelCamelContext) camel).getRestDefinitions()) {
            rest.getVerbs().forEach(call -> addAnswer(camel, call));
        }
        for (Drop.Kind kind : Drop.Kind.values()) {
            add(camel, "drop", "drop." + Names.of(kind), Map.of("kind", kind.name()));
        }
        for (TrafficClass trafficClass : TrafficClass.OF_MESSAGES) {
            addOutboxQueue(camel, "fanout", Queues.fanOut(trafficClass));
            addOutboxQueue(camel, "fold", Queues.receipts(trafficClass));
            addOutboxQueue(camel, "order", Queues.lines(trafficClass));
            add(camel, "campaigns", "campaigns." + trafficClass, Map.of("class", trafficClass.name()));
        }
        for (TrafficClass trafficClass : TrafficClass.values()) {
            if (!backlogs.withLanesOf(trafficClass).isEmpty()) {
                add(
                        camel,
                        "poll",
                        "poll." + trafficClass,
                        Map.of(
                                "class",
                                trafficClass.name(),
                                "period",
                                trafficClass == TrafficClass.TRANSACTIONAL ? 200 : 500));
            }
        }
        addOutboxQueue(camel, "fold-parcels", ParcelUpdates.QUEUE);
    }

    @Override
    public void afterApplicationStart(CamelContext camel) {}

    private static void addAnswer(CamelContext camel, VerbDefinition call) {
        Matcher target = BEAN_AND_METHOD.matcher(call.getTo().getUri());
        if (target.matches()) {
            add(camel, "answer", call.getId() + ".answer", Map.of("bean", target.group(1), "method", target.group(2)));
        }
    }

    private static void addOutboxQueue(CamelContext camel, String consumer, OutboxQueue queue) {
        add(camel, consumer, queue.name(), Map.of("queue", queue.name()));
        add(
                camel,
                "relay",
                "relay." + queue.name(),
                Map.of("queue", queue.name(), "rest", queue.trafficClass() == TrafficClass.TRANSACTIONAL ? 25 : 100));
    }

    private static void add(CamelContext camel, String template, String id, Map<String, Object> parameters) {
        TemplatedRouteBuilder.builder(camel, template)
                .routeId(id)
                .prefixId(id + ":")
                .parameters(parameters)
                .add();
    }
}
