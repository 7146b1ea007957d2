package dev.barid.console.pages.attention;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.Catalog;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.pages.search.DeliveryRowReader;
import dev.barid.console.view.ReasonTexts;
import dev.barid.delivery.StatusReason;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.notification.status.NotificationSearchStore;
import dev.barid.operations.DeadLetterOperations;
import dev.barid.queue.DeadLetters;
import dev.barid.shipment.view.ShipmentSearch;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Dead letters, unknowns and shipments that need correction, each grouped by reason. */
@Component
class AttentionPages implements ConsolePage {
    /** The limit applies to each kind of work. */
    private static final int DEAD_LETTERS_COUNTED = 2_000;

    private static final int LISTED = 100;

    record GroupList(List<ReasonGroup> groups, boolean truncated) {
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
    private final DeliveryRowReader deliveries;
    private final Catalog catalog;

    AttentionPages(
            DeadLetterOperations deadLetters,
            NotificationSearchStore notifications,
            ShipmentSearch shipments,
            DeliveryRowReader deliveries,
            Catalog catalog) {
        this.deadLetters = deadLetters;
        this.notifications = notifications;
        this.shipments = shipments;
        this.deliveries = deliveries;
        this.catalog = catalog;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get(
                "/attention",
                request -> request.page(
                        Tab.ATTENTION,
                        "Needs attention",
                        "attention",
                        Map.of("dead", dead(), "unknown", unknown(), "corrections", corrections())));
        routes.get("/attention/unknowns", request -> {
            StatusReason reason = request.field("reason", Parsers.oneOf(StatusReason.class))
                    .orElseThrow(() -> Problem.notFound("group"));
            List<UUID> ids = notifications.unknownDeliveries(
                    reason,
                    request.field("lane", Parsers::name).orElse(""),
                    request.field("tenant", Parsers::name).orElse(""),
                    LISTED);
            return request.page(
                    Tab.ATTENTION,
                    "Unknowns",
                    "unknowns",
                    Map.of(
                            "sentence",
                            ReasonTexts.of(reason),
                            "deliveries",
                            deliveries.withIds(ids),
                            "truncated",
                            ids.size() == LISTED));
        });
    }

    private GroupList dead() {

        List<List<DeadLetters.DeadLetter>> kinds = deadLetters.oldestOfEachKind(DEAD_LETTERS_COUNTED);
        return new GroupList(
                ReasonGroup.of(kinds.stream()
                        .flatMap(List::stream)
                        .collect(groupingBy(dead -> List.of(dead.reason(), dead.lane(), dead.tenant())))
                        .values()
                        .stream()
                        .map(alike -> {
                            DeadLetterRow first = DeadLetterRow.from(alike.get(0));
                            return new ReasonGroup.Line(
                                    first.dead().reason(),
                                    first.why(),
                                    first.dead().lane().toString(),
                                    first.dead().tenant(),
                                    alike.size(),
                                    alike.stream()
                                            .map(dead -> dead.id().toString())
                                            .collect(joining(",")));
                        })),
                kinds.stream().anyMatch(kind -> kind.size() == DEAD_LETTERS_COUNTED));
    }

    private GroupList unknown() {
        List<NotificationSearchStore.UnknownGroup> groups = notifications.unknownGroups();
        return new GroupList(
                ReasonGroup.of(groups.stream()
                        .map(group -> new ReasonGroup.Line(
                                group.reason().toString(),
                                ReasonTexts.of(group.reason()),
                                group.lane(),
                                group.tenant(),
                                group.count()))),
                groups.stream()
                                .mapToLong(NotificationSearchStore.UnknownGroup::count)
                                .sum()
                        == NotificationSearchStore.MAX_UNKNOWN_COUNTED);
    }

    private GroupList corrections() {
        List<ShipmentSearch.CorrectionCount> counts =
                shipments.correctionCounts(catalog.tenants().keySet());
        return new GroupList(
                ReasonGroup.of(counts.stream()
                        .map(count -> new ReasonGroup.Line(
                                count.reason().toString(),
                                ReasonTexts.of(count.reason()),
                                "",
                                count.tenant(),
                                count.count()))),
                counts.stream()
                        .collect(toMap(
                                ShipmentSearch.CorrectionCount::tenant,
                                ShipmentSearch.CorrectionCount::count,
                                Long::sum))
                        .containsValue((long) ShipmentSearch.MAX_CORRECTIONS_COUNTED));
    }
}
