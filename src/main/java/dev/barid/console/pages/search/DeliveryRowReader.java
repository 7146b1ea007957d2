package dev.barid.console.pages.search;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.barid.catalog.Channel;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Masking;
import dev.barid.console.view.ReasonTexts;
import dev.barid.console.view.WaitTexts;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryPlan;
import dev.barid.delivery.DeliveryPlanner;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.DeliveryStore;
import dev.barid.delivery.WaitCause;
import dev.barid.delivery.WaitCauses;
import dev.barid.infra.Ids;
import dev.barid.notification.model.Addressee;
import dev.barid.notification.model.TypeSnapshotStore;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.springframework.stereotype.Component;

/** Reads deliveries for the console's lists, with every address masked. */
@Component
public class DeliveryRowReader {
    private final DeliveryStore store;
    private final TypeSnapshotStore snapshots;
    private final DeliveryPlanner planner;
    private final WaitCauses waitCauses;
    private final WaitTexts waitTexts;

    DeliveryRowReader(
            DeliveryStore store,
            TypeSnapshotStore snapshots,
            DeliveryPlanner planner,
            WaitCauses waitCauses,
            WaitTexts waitTexts) {
        this.store = store;
        this.snapshots = snapshots;
        this.planner = planner;
        this.waitCauses = waitCauses;
        this.waitTexts = waitTexts;
    }

    /** Newest first. */
    public List<DeliveryRow> withIds(Collection<UUID> ids) {
        return of(newestFirst(ids));
    }

    public List<Delivery> newestFirst(Collection<UUID> ids) {
        return store.read(ids).stream()
                .sorted(comparing(Delivery::id).reversed())
                .toList();
    }

    /** In the given order. */
    public List<DeliveryRow> of(List<Delivery> deliveries) {
        Map<UUID, List<WaitCause>> atExpiry = store.expiryCausesOf(deliveries);
        return deliveries.stream()
                .map(delivery -> rowOf(delivery, atExpiry.getOrDefault(delivery.id(), List.of())))
                .toList();
    }

    private DeliveryRow rowOf(Delivery delivery, List<WaitCause> atExpiry) {
        DeliveryPlan plan = delivery.plan();
        Optional<Addressee> addressee = planner.readableAddresseeOf(delivery);
        Optional<String> address = addressee
                .filter(any -> plan.channel() != Channel.INBOX)
                .flatMap(known -> known.addressOn(plan.channel()));
        return new DeliveryRow(
                plan.id(),
                Ids.timeOf(plan.id()),
                plan.header().tenant(),
                snapshots.of(plan.header()).rules().type(),
                plan.channel(),
                Masking.userId(plan.userId()),
                address.map(Masking::address).orElse(null),
                addressee
                        .flatMap(known -> Person.of(plan.header().tenant(), known.contact()))
                        .isPresent(),
                plan.fallbackOf() != null,
                Badge.of(delivery.state()),
                StringUtils.stripToNull(why(delivery, atExpiry)));
    }

    private String why(Delivery delivery, List<WaitCause> atExpiry) {
        boolean waits = delivery.state() == DeliveryState.PLANNED;
        List<WaitCause> causes = waits ? waitCauses.onAccountsOf(delivery) : atExpiry;
        return Stream.concat(
                        Stream.ofNullable(delivery.reason()).map(ReasonTexts::of),
                        causes.stream().map(cause -> waitTexts.of(cause, !waits)))
                .distinct()
                .collect(joining(" "));
    }
}
