package dev.barid.simulator.track17;

import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.tracking.SimulatedParcel;
import dev.barid.simulator.core.tracking.SimulatedParcel.Scan;
import dev.barid.simulator.core.tracking.TrackingSimulator.Stage;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A parcel's summary in {@code /gettracklist}. */
record Track17ListRow(SimulatedParcel parcel) {
    private static final List<String> ECHOED =
            List.of("param", "tag", "email", "order_no", "order_time", "lang", "remark");

    String trackingStatus() {
        return parcel.isTracking() ? "Tracking" : "Stopped";
    }

    String packageStatus() {
        return Track17Status.of(parcel.status()).status();
    }

    String pushStatus() {
        SimulatedParcel.PushAttempt push = parcel.lastPush();
        if (push == null) {
            return "NotPushed";
        }
        return push.status() == 200 ? "Success" : "Failure";
    }

    Optional<Instant> registerTime() {
        return Optional.of(parcel.registeredAt);
    }

    Optional<Instant> pushTime() {
        return Optional.ofNullable(parcel.lastPush()).map(SimulatedParcel.PushAttempt::at);
    }

    Optional<Instant> trackTime() {
        return Optional.ofNullable(parcel.status()).map(Scan::foundAt);
    }

    ObjectNode toJson() {
        JsonNode details = parcel.details();
        Optional<SimulatedParcel.Stop> stop = Optional.ofNullable(parcel.stopped());
        Optional<Scan> newest = parcel.scansOldestFirst().stream().reduce((older, newer) -> newer);
        Optional<Scan> delivery = newest.filter(scan -> scan.stage() == Stage.DELIVERED);
        SimulatedParcel.PushAttempt push = parcel.lastPush();
        ObjectNode row = AnyJson.object()
                .put("number", parcel.number)
                .put("carrier", Track17CarrierCodes.of(parcel.carrier))
                .put("final_carrier", details.path("final_carrier").intValue(0))
                .put("data_origin", "Api")
                .put("tracking_status", trackingStatus())
                .put("package_status", packageStatus())
                .put("sync_status", newest.isPresent())
                .put("register_time", textOf(registerTime()))
                .put("track_time", textOf(trackTime()))
                .put("push_time", textOf(pushTime()))
                .put("push_status", pushStatus())
                .put("push_status_code", push == null ? null : push.status())
                .put("stop_track_time", textOf(stop.map(SimulatedParcel.Stop::at)))
                .put("stop_track_reason", textOf(stop.map(how -> how.byRequest() ? "ByRequest" : "Expired")))
                .put("is_retracked", parcel.wasRetracked())
                .put("carrier_change_count", 0)
                .put("latest_event_time", textOf(newest.map(Scan::at)))
                .put("latest_event_info", textOf(newest.map(Scan::description)))
                // The misspelling is 17TRACK's.
                .put("delievery_time", textOf(delivery.map(Scan::at)));
        List.of("param_type", "shipping_country", "recipient_country", "pickup_time")
                .forEach(row::putNull);
        ECHOED.forEach(field -> row.set(field, details.get(field)));
        return row;
    }

    private static @Nullable String textOf(Optional<?> value) {
        return value.map(Object::toString).orElse(null);
    }
}
