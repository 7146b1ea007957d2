package dev.barid.console.search;

import static java.util.Comparator.comparing;

import dev.barid.catalog.Channel;
import dev.barid.console.Badge;
import dev.barid.console.Masks;
import dev.barid.console.Reasons;
import dev.barid.notification.Addressee;
import dev.barid.notification.Editions;
import dev.barid.notification.delivery.Delivery;
import dev.barid.notification.delivery.DeliveryStore;
import dev.barid.notification.delivery.Plan;
import dev.barid.notification.delivery.StatusReason;
import dev.barid.platform.Ids;
import dev.barid.platform.Vault;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Deliveries as lists show them. No whole address gets past here. */
@Component
public class DeliveryLists {
    private final DeliveryStore store;
    private final Editions editions;
    private final Vault vault;

    DeliveryLists(DeliveryStore store, Editions editions, Vault vault) {
        this.store = store;
        this.editions = editions;
        this.vault = vault;
    }

    /** Newest first. */
    public List<DeliveryRow> withIds(Collection<UUID> ids) {
        return store.read(ids).stream()
                .sorted(comparing(Delivery::id).reversed())
                .map(this::of)
                .toList();
    }

    DeliveryRow of(Delivery delivery) {
        Plan plan = delivery.plan();
        StatusReason reason = delivery.reason();
        return new DeliveryRow(
                plan.id(),
                Ids.timeOf(plan.id()),
                plan.origin().tenant(),
                editions.of(plan.origin()).rules().type(),
                plan.channel(),
                Masks.userId(plan.userId()),
                plan.channel() == Channel.INBOX
                        ? null
                        : addresseeOf(plan)
                                .flatMap(addressee -> addressee.addressOn(plan.channel()))
                                .map(Masks::address)
                                .orElse(null),
                Badge.of(delivery.state()),
                reason == null ? null : Reasons.of(reason));
    }

    /** One that cannot be opened is a dead letter for that very reason, and must still be shown. */
    Optional<Addressee> addresseeOf(Plan plan) {
        try {
            return Optional.of(vault.open(plan.id(), plan.addressee(), Addressee.class));
        } catch (RuntimeException damaged) {
            return Optional.empty();
        }
    }
}
