package dev.barid.console.pages.attention;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.Catalog;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.pages.attention.ReasonGroup.Line;
import dev.barid.console.view.ReasonTexts;
import dev.barid.notification.status.NotificationSearchStore;
import dev.barid.notification.status.NotificationSearchStore.UnknownGroup;
import dev.barid.operations.DeadLetterOperations;
import dev.barid.queue.DeadLetters.DeadLetter;
import dev.barid.shipment.view.ShipmentSearch;
import dev.barid.shipment.view.ShipmentSearch.CorrectionCount;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;

/** Dead letters, unknowns and shipments that need correction, each grouped by reason. */
@Component
class AttentionPages implements ConsolePage {
    /** The limit applies to each kind of work. */
    private static final int DEAD_LETTERS_COUNTED = 2_000;

    record GroupList(List<ReasonGroup> groups, boolean truncated) {
        long replayable() {
            return groups.stream().mapToLong(ReasonGroup::replayable).sum();
        }

        long total() {
            return groups.stream().mapToLong(ReasonGroup::total).sum();
        }

        String ids() {
            return groups.stream().map(ReasonGroup::ids).collect(joining(","));
        }
    }

    private final DeadLetterOperations deadLetters;
    private final NotificationSearchStore notifications;
    private final ShipmentSearch shipments;
    private final Catalog catalog;
    private final Clock clock;

    AttentionPages(
            DeadLetterOperations deadLetters,
            NotificationSearchStore notifications,
            ShipmentSearch shipments,
            Catalog catalog,
            Clock clock) {
        this.clock = clock;
        this.deadLetters = deadLetters;
        this.notifications = notifications;
        this.shipments = shipments;
        this.catalog = catalog;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/attention", this::showGroups);
    }

    private ServerResponse showGroups(ConsoleRequest request) {
        var model = Map.of("dead", dead(), "unknown", unknown(), "corrections", corrections());
        return request.page(Tab.ATTENTION, "Needs attention", "attention", model);
    }

    private GroupList dead() {
        List<List<DeadLetter>> kinds = deadLetters.oldestOfEachKind(DEAD_LETTERS_COUNTED);
        Collection<List<DeadLetter>> groups = kinds.stream()
                .flatMap(List::stream)
                .collect(groupingBy(dead -> List.of(dead.reason(), dead.lane(), dead.tenant())))
                .values();
        boolean truncated = kinds.stream().anyMatch(kind -> kind.size() == DEAD_LETTERS_COUNTED);
        return new GroupList(ReasonGroup.of(groups.stream().map(alike -> lineOf(alike, clock.instant()))), truncated);
    }

    private static Line lineOf(List<DeadLetter> alike, Instant now) {
        DeadLetter first = alike.get(0);
        String why = DeadLetterRow.why(first);
        String ids = alike.stream().map(dead -> dead.id().toString()).collect(joining(","));
        long expired = alike.stream()
                .filter(dead -> DeadLetterRow.hasExpired(dead, now))
                .count();
        return new Line(first.reason(), why, first.lane().toString(), first.tenant(), alike.size(), expired, ids);
    }

    private GroupList unknown() {
        List<UnknownGroup> groups = notifications.unknownGroups();
        long total = groups.stream().mapToLong(UnknownGroup::count).sum();
        Stream<Line> lines = groups.stream()
                .map(group -> new Line(
                        group.reason().toString(),
                        ReasonTexts.of(group.reason()),
                        group.lane(),
                        group.tenant(),
                        group.count(),
                        0,
                        ""));
        return new GroupList(ReasonGroup.of(lines), total == NotificationSearchStore.MAX_UNKNOWN_COUNTED);
    }

    private GroupList corrections() {
        List<CorrectionCount> counts =
                shipments.correctionCounts(catalog.tenants().keySet());
        var byTenant = counts.stream().collect(toMap(CorrectionCount::tenant, CorrectionCount::count, Long::sum));
        Stream<Line> lines = counts.stream()
                .map(count -> new Line(
                        count.reason().toString(),
                        ReasonTexts.of(count.reason()),
                        "",
                        count.tenant(),
                        count.count(),
                        0,
                        ""));
        return new GroupList(
                ReasonGroup.of(lines), byTenant.containsValue((long) ShipmentSearch.MAX_CORRECTIONS_COUNTED));
    }
}
