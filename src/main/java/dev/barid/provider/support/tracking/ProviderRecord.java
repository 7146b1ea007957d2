package dev.barid.provider.support.tracking;

import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.TrackingSnapshot;
import dev.barid.provider.spi.tracking.ItemResult;
import dev.barid.provider.spi.tracking.TrackingItem;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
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

    /** Picks the item's record. Replies do not name the item, and one number can be held under several carriers. */
    public static Optional<ProviderRecord> bestFor(TrackingItem item, List<ProviderRecord> records) {
        List<ProviderRecord> sameNumber = records.stream()
                .filter(record -> record.number.equalsIgnoreCase(item.number()))
                .toList();
        return Stream.<Predicate<ProviderRecord>>of(
                        record -> record.providerId != null && record.providerId.equals(item.providerId()),
                        record -> record.carrier != null && record.carrier.equals(item.carrier()),
                        record -> item.parcel().equals(record.parcel),
                        any -> true)
                .flatMap(preference -> sameNumber.stream().filter(preference))
                .findFirst();
    }

    /** In a look-up by number alone, a record under another carrier is somebody else's parcel. */
    public boolean couldBe(TrackingItem item) {
        return carrier == null
                || item.carrier() == null
                || carrier.equals(item.carrier())
                || item.parcel().equals(parcel)
                || (providerId != null && providerId.equals(item.providerId()));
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
