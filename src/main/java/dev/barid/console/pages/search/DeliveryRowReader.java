package dev.barid.console.pages.search;

import static java.util.Comparator.comparing;

import dev.barid.catalog.Channel;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Masking;
import dev.barid.console.view.ReasonTexts;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryPlan;
import dev.barid.delivery.DeliveryStore;
import dev.barid.delivery.StatusReason;
import dev.barid.infra.Ids;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.notification.model.Addressee;
import dev.barid.notification.model.TypeSnapshotStore;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Reads deliveries for the console's lists, with every address masked. */
@Component
public class DeliveryRowReader {
    private final DeliveryStore store;
    private final TypeSnapshotStore snapshots;
    private final FieldEncryptor encryptor;

    DeliveryRowReader(DeliveryStore store, TypeSnapshotStore snapshots, FieldEncryptor encryptor) {
        this.store = store;
        this.snapshots = snapshots;
        this.encryptor = encryptor;
    }

    /** Newest first. */
    public List<DeliveryRow> withIds(Collection<UUID> ids) {
        return store.read(ids).stream()
                .sorted(comparing(Delivery::id).reversed())
                .map(this::of)
                .toList();
    }

    DeliveryRow of(Delivery delivery) {
        DeliveryPlan plan = delivery.plan();
        StatusReason reason = delivery.reason();
        Optional<String> address = plan.channel() == Channel.INBOX
                ? Optional.empty()
                : addresseeOf(plan).flatMap(addressee -> addressee.addressOn(plan.channel()));
        return new DeliveryRow(
                plan.id(),
                Ids.timeOf(plan.id()),
                plan.header().tenant(),
                snapshots.of(plan.header()).rules().type(),
                plan.channel(),
                Masking.userId(plan.userId()),
                address.map(Masking::address).orElse(null),
                Badge.of(delivery.state()),
                reason == null ? null : ReasonTexts.of(reason));
    }

    /** Empty if it cannot be decrypted. Such a delivery is a dead letter for that very reason, and must still be shown. */
    Optional<Addressee> addresseeOf(DeliveryPlan plan) {
        try {
            return Optional.of(encryptor.decrypt(plan.id(), plan.addressee(), Addressee.class));
        } catch (RuntimeException damaged) {
            return Optional.empty();
        }
    }
}
