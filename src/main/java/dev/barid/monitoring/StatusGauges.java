package dev.barid.monitoring;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.barid.infra.EnumNames;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.metrics.NodeMetrics;
import dev.barid.operations.AccountStatus;
import dev.barid.operations.LaneStatus;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** The gauges of the last check. A scrape reads only memory, so it is answered while the database is down. */
@Component
class StatusGauges {
    /** The series of one name, which come and go with lanes and accounts. */
    private static final class Family {
        private final MultiGauge gauge;
        private volatile Map<Tags, ? extends Number> values = Map.of();

        Family(MultiGauge gauge) {
            this.gauge = gauge;
        }

        void show(Map<Tags, ? extends Number> fresh) {
            boolean sameSeries = values.keySet().equals(fresh.keySet());
            values = fresh;
            if (sameSeries) {
                return;
            }
            gauge.register(fresh.keySet().stream()
                    .<MultiGauge.Row<?>>map(tags -> MultiGauge.Row.of(tags, () -> valueOf(tags)))
                    .toList());
        }

        private Number valueOf(Tags tags) {
            return requireNonNullElse(values.get(tags), Double.NaN);
        }
    }

    private final Map<String, Family> families = new HashMap<>();
    private final Family servers;
    private final MeterRegistry registry;

    /** Each tenant's callback receiver is an account, so their series are rebuilt only when one has changed. */
    private List<AccountStatus> shownAccounts = List.of();

    StatusGauges(MeterRegistry registry, RoutesHealth routes, DiskHealth disk) {
        this.registry = registry;
        this.servers = family("server.up");
        Gauge.builder("barid.routes.stopped", () -> routes.stopped().size()).register(registry);
        Gauge.builder("barid.disk.free.bytes", disk::freeBytes).register(registry);
    }

    void showServers(boolean databaseUp, boolean brokerUp) {
        servers.show(
                Map.of(Tags.of("server", "database"), flag(databaseUp), Tags.of("server", "broker"), flag(brokerUp)));
    }

    void show(StatusSnapshot snapshot, List<Alert> alerts) {
        showLanes(snapshot, "lane.oldest.age.seconds", lane -> requireNonNullElse(lane.oldestAgeSeconds(), 0L));
        showLanes(snapshot, "lane.backlog", LaneStatus::backlog);
        showLanes(snapshot, "lane.paused", lane -> flag(snapshot.isPaused(lane)));
        show("dead.letters", Map.of(Tags.empty(), snapshot.deadLetters()));
        if (!snapshot.accounts().equals(shownAccounts)) {
            showAccounts(snapshot.accounts());
        }
        var open = new HashMap<Tags, Long>();
        for (Alert.Kind kind : Alert.Kind.values()) {
            long count = alerts.stream()
                    .filter(alert -> alert.isOpen() && alert.name() == kind)
                    .count();
            open.put(Tags.of("name", kind.toString()), count);
        }
        show("alerts.open", open);
    }

    /** Removes the installation's gauges, so that a figure which could not be read is absent and not stale. */
    void clear() {
        families.values().forEach(family -> family.show(Map.of()));
        shownAccounts = List.of();
    }

    private void showAccounts(List<AccountStatus> accounts) {
        var states = new HashMap<Tags, Integer>();
        var rates = new HashMap<Tags, Double>();
        for (AccountStatus account : accounts) {
            rates.put(tagsOf(account), account.use().rateNow());
            for (AccountStatus.State state : AccountStatus.State.values()) {
                states.put(tagsOf(account).and("state", EnumNames.of(state)), flag(account.state() == state));
            }
        }
        show("account.state", states);
        show("account.rate.limit", rates);
        shownAccounts = accounts;
    }

    private void showLanes(StatusSnapshot snapshot, String name, Function<LaneStatus, Number> value) {
        Function<LaneStatus, Tags> tags =
                status -> NodeMetrics.tagsOfLane(status.lane().toString());
        show(name, snapshot.lanes().stream().collect(toMap(tags, value)));
    }

    private void show(String name, Map<Tags, ? extends Number> values) {
        families.computeIfAbsent(name, this::family).show(values);
    }

    private Family family(String name) {
        return new Family(MultiGauge.builder("barid." + name).register(registry));
    }

    private static Tags tagsOf(AccountStatus account) {
        return Tags.of("account", account.account());
    }

    private static int flag(boolean condition) {
        return condition ? 1 : 0;
    }
}
