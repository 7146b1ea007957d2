package dev.barid.provider.support.tracking;

import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.TrackingSnapshot;
import dev.barid.provider.spi.tracking.ItemResult;
import dev.barid.provider.spi.tracking.TrackingItem;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A provider's record of one parcel, in a reply or a webhook.
 *
 * @param number in upper case
 * @param parcel the hub's id, if the provider gave it back
 */
public record ProviderRecord(
        String number,
        @Nullable String carrier,
        @Nullable String providerId,
        @Nullable UUID parcel,
        JsonNode json) {
    private static final int SAME_NUMBER_ONLY = 3;

    /** Picks the item's record. Replies do not name the item, and one number can be held under several carriers. */
    public static Optional<ProviderRecord> bestFor(TrackingItem item, List<ProviderRecord> records) {
        return records.stream()
                .filter(record -> record.number.equalsIgnoreCase(item.number()))
                .min(Comparator.comparingInt(record -> record.rankFor(item)));
    }

    /** Lower is a surer match. */
    private int rankFor(TrackingItem item) {
        if (providerId != null && providerId.equals(item.providerId())) {
            return 0;
        }
        if (carrier != null && carrier.equals(item.carrier())) {
            return 1;
        }
        return item.parcel().equals(parcel) ? 2 : SAME_NUMBER_ONLY;
    }

    /** In a look-up by number alone, a record under another carrier is somebody else's parcel. */
    public boolean couldBe(TrackingItem item) {
        return carrier == null || item.carrier() == null || rankFor(item) != SAME_NUMBER_ONLY;
    }

    public ItemResult done(@Nullable TrackingSnapshot snapshot, boolean stopped) {
        return new ItemResult.Done(carrier, providerId, withPostalCode(snapshot), false, stopped);
    }

    public ProviderEvent update(String identity, @Nullable TrackingSnapshot snapshot, boolean stopped, String raw) {
        return new ProviderEvent.ParcelUpdate(
                identity, number, carrier, parcel, providerId, withPostalCode(snapshot), stopped, raw);
    }

    /** 17TRACK and AfterShip both return the postal code in this field. */
    private @Nullable TrackingSnapshot withPostalCode(@Nullable TrackingSnapshot snapshot) {
        String code =
                LenientJson.shortText(json.path("destination_postal_code")).orElse(null);
        return snapshot == null || parcel == null || code == null
                ? snapshot
                : snapshot.with(new TrackingSnapshot.PostalCode(parcel, code));
    }

    @Override
    public String toString() {
        return "ProviderRecord[" + carrier + "]";
    }
}
