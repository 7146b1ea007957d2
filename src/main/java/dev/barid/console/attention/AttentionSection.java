package dev.barid.console.attention;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.barid.api.DeadLettersAdmin;
import dev.barid.catalog.Catalog;
import dev.barid.console.Reasons;
import dev.barid.console.Routes;
import dev.barid.console.Section;
import dev.barid.console.Tab;
import dev.barid.console.search.DeliveryLists;
import dev.barid.dispatch.DeadLetters;
import dev.barid.notification.delivery.StatusReason;
import dev.barid.notification.status.NotificationSearch;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.Values;
import dev.barid.shipment.ShipmentSearch;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Dead letters, unknowns and shipments that need correction, each grouped by reason. */
@Component
class AttentionSection implements Section {
    /** Of each kind of work. */
    private static final int DEAD_LETTERS_COUNTED = 2_000;

    private static final int LISTED = 100;

    record Pile(List<Group> groups, boolean cut) {
        long total() {
            return groups.stream().mapToLong(Group::total).sum();
        }

        String ids() {
            return groups.stream().map(Group::ids).collect(joining(","));
        }
    }

    private final DeadLettersAdmin deadLetters;
    private final NotificationSearch notifications;
    private final ShipmentSearch shipments;
    private final DeliveryLists deliveries;
    private final Catalog catalog;

    AttentionSection(
            DeadLettersAdmin deadLetters,
            NotificationSearch notifications,
            ShipmentSearch shipments,
            DeliveryLists deliveries,
            Catalog catalog) {
        this.deadLetters = deadLetters;
        this.notifications = notifications;
        this.shipments = shipments;
        this.deliveries = deliveries;
        this.catalog = catalog;
    }

    @Override
    public void addTo(Routes routes) {
        routes.get(
                "/attention",
                visit -> visit.page(
                        Tab.ATTENTION,
                        "Needs attention",
                        "attention",
                        Map.of("dead", dead(), "unknown", unknown(), "flawed", flawed())));
        routes.get("/attention/unknowns", visit -> {
            StatusReason reason = visit.field("reason", Values.oneOf(StatusReason.class))
                    .orElseThrow(() -> Problem.notFound("group"));
            List<UUID> ids = notifications.inDoubt(
                    reason,
                    visit.field("lane", Values::name).orElse(""),
                    visit.field("tenant", Values::name).orElse(""),
                    LISTED);
            return visit.page(
                    Tab.ATTENTION,
                    "Unknowns",
                    "unknowns",
                    Map.of(
                            "sentence",
                            Reasons.of(reason),
                            "deliveries",
                            deliveries.withIds(ids),
                            "cut",
                            ids.size() == LISTED));
        });
    }

    private Pile dead() {

        List<List<DeadLetters.DeadLetter>> kinds = deadLetters.oldestOfEachKind(DEAD_LETTERS_COUNTED);
        return new Pile(
                Group.of(kinds.stream()
                        .flatMap(List::stream)
                        .collect(groupingBy(dead -> List.of(dead.reason(), dead.lane(), dead.tenant())))
                        .values()
                        .stream()
                        .map(alike -> {
                            DeadRow first = DeadRow.from(alike.get(0));
                            return new Group.Line(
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

    private Pile unknown() {
        List<NotificationSearch.Doubt> doubts = notifications.doubts();
        return new Pile(
                Group.of(doubts.stream()
                        .map(doubt -> new Group.Line(
                                doubt.reason().toString(),
                                Reasons.of(doubt.reason()),
                                doubt.lane(),
                                doubt.tenant(),
                                doubt.count()))),
                doubts.stream().mapToLong(NotificationSearch.Doubt::count).sum() == NotificationSearch.DOUBTS_COUNTED);
    }

    private Pile flawed() {
        List<ShipmentSearch.Flawed> flaws = shipments.flaws(catalog.tenants().keySet());
        return new Pile(
                Group.of(flaws.stream()
                        .map(flaw -> new Group.Line(
                                flaw.reason().toString(), Reasons.of(flaw.reason()), "", flaw.tenant(), flaw.count()))),
                flaws.stream()
                        .collect(toMap(ShipmentSearch.Flawed::tenant, ShipmentSearch.Flawed::count, Long::sum))
                        .containsValue((long) ShipmentSearch.FLAWS_COUNTED));
    }
}
