package dev.barid.simulator;

import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import tools.jackson.databind.JsonNode;

/** One call to an endpoint that takes registered numbers. A record without a carrier means all of the number's. */
final class Track17Records {
    private final Track17Results results = new Track17Results();
    private final Parcels parcels;
    private final JsonNode records;

    Track17Records(Parcels parcels, JsonNode records) {
        this.parcels = parcels;
        this.records = records;
    }

    HttpReply trackInfo() {
        return forEachParcel((record, parcel) -> {
            if (parcel.status() == null) {
                results.reject(record, parcel.carrier, Track17Error.NO_DATA_YET);
            } else {
                results.accept(parcel).setAll(Track17Snapshot.of(parcel));
            }
        });
    }

    HttpReply stop(Instant now) {
        return forEachParcel((record, parcel) -> {
            if (parcel.isTracking()) {
                parcel.stop(new Parcel.Stop(now, true));
                results.accept(parcel);
            } else {
                results.reject(record, parcel.carrier, Track17Error.NOT_TRACKING);
            }
        });
    }

    HttpReply retrack(Instant now) {
        return forEachParcel((record, parcel) -> {
            if (parcel.isTracking()) {
                results.reject(record, parcel.carrier, Track17Error.NOT_STOPPED);
            } else if (parcel.wasRetracked()) {
                results.reject(record, parcel.carrier, Track17Error.RETRACK_USED);
            } else {
                parcel.retrack(now);
                results.accept(parcel);
            }
        });
    }

    HttpReply delete() {
        return forEachParcel((record, parcel) -> {
            parcels.delete(parcel);
            results.accept(parcel);
        });
    }

    private HttpReply forEachParcel(BiConsumer<JsonNode, Parcel> action) {
        for (JsonNode record : records) {
            Carrier carrier = Carrier.withCode(record.path("carrier"));
            List<Parcel> found = parcels.withNumber(Track17Request.numberOf(record)).stream()
                    .filter(parcel -> carrier == null || parcel.carrier == carrier)
                    .toList();
            if (!Track17Request.gives(record, "number")) {
                results.reject(record, carrier, Track17Error.VALUE_MISSING);
            } else if (carrier == null && Track17Request.gives(record, "carrier")) {
                results.reject(record, null, Track17Error.CARRIER_UNKNOWN);
            } else if (found.isEmpty()) {
                results.reject(record, carrier, Track17Error.NOT_REGISTERED);
            } else {
                found.forEach(parcel -> action.accept(record, parcel));
            }
        }
        return results.reply();
    }
}
