package dev.barid.shipment.model;

import static java.util.Objects.requireNonNull;

import dev.barid.queue.AccountOrder;
import dev.barid.queue.FairnessKey;
import dev.barid.queue.Work;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What all the parcels in one batch have in common. It is part of their work's route, so each kind is a flow of its own.
 *
 * @param bisectGroup a group is sent alone, as its call must show whether the bad record is in it
 */
public record BatchKind(
        String account, ParcelOperation operation, @Nullable UUID bisectGroup) {
    private static final String GROUP = ":";

    public static BatchKind registering(String account) {
        return new BatchKind(account, ParcelOperation.REGISTER, null);
    }

    public static BatchKind of(Work row) {
        return of(FairnessKey.parse(requireNonNull(row.route()), row.tenant()));
    }

    public static BatchKind of(FairnessKey key) {
        String[] parts = requireNonNull(key.variant()).split(GROUP, -1);
        return new BatchKind(
                key.accounts().toString(),
                ParcelOperation.valueOf(parts[0]),
                parts.length > 1 ? UUID.fromString(parts[1]) : null);
    }

    public String route() {
        String variant = bisectGroup == null ? operation.name() : operation.name() + GROUP + bisectGroup;
        return new FairnessKey(AccountOrder.only(account), variant, Parcel.NO_TENANT).route();
    }

    /** Only new registrations wait for others to join their batch. */
    public boolean waitsToFill() {
        return equals(registering(account));
    }
}
