package dev.barid.simulator.track17;

import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.tracking.RegisteredParcels;
import dev.barid.simulator.core.tracking.SimulatedCarrier;
import dev.barid.simulator.core.tracking.SimulatedParcel;
import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import tools.jackson.databind.JsonNode;

/** One call to an endpoint that takes registered numbers. A record without a carrier means all of the number's. */
final class Track17ParcelEndpoints {
    private final Track17BatchResponse results = new Track17BatchResponse();
    private final RegisteredParcels parcels;
    private final JsonNode records;

    Track17ParcelEndpoints(RegisteredParcels parcels, JsonNode records) {
        this.parcels = parcels;
        this.records = records;
    }

    SimulatedReply trackInfo() {
        return forEachParcel((record, parcel) -> {
            if (parcel.status() == null) {
                results.reject(record, parcel.carrier, Track17Error.NO_DATA_YET);
            } else {
                results.accept(parcel).setAll(Track17SnapshotJson.of(parcel));
            }
        });
    }

    SimulatedReply stop(Instant now) {
        return forEachParcel((record, parcel) -> {
            if (parcel.isTracking()) {
                parcel.stop(new SimulatedParcel.Stop(now, true));
                results.accept(parcel);
            } else {
                results.reject(record, parcel.carrier, Track17Error.NOT_TRACKING);
            }
        });
    }

    SimulatedReply retrack(Instant now) {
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

    SimulatedReply delete() {
        return forEachParcel((record, parcel) -> {
            parcels.delete(parcel);
            results.accept(parcel);
        });
    }

    private SimulatedReply forEachParcel(BiConsumer<JsonNode, SimulatedParcel> action) {
        for (JsonNode record : records) {
            SimulatedCarrier carrier = Track17CarrierCodes.find(record.path("carrier"));
            List<SimulatedParcel> found = parcels.withNumber(Track17Request.numberOf(record)).stream()
                    .filter(parcel -> carrier == null || parcel.carrier == carrier)
                    .toList();
            if (!Track17Request.hasValue(record, "number")) {
                results.reject(record, carrier, Track17Error.VALUE_MISSING);
            } else if (carrier == null && Track17Request.hasValue(record, "carrier")) {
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
