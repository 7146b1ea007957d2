package dev.barid.simulator;

import dev.barid.simulator.SimulatedTracking.Stage;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One number under one carrier. Guarded by the lock of its {@link Parcels}. */
final class Parcel {
    record Scan(Stage stage, Instant at, Instant foundAt) {
        /** Not UTC, so that a client which takes local time for UTC is caught. */
        static final ZoneOffset LOCAL_OFFSET = ZoneOffset.ofHours(-5);

        String description() {
            return switch (stage) {
                case INFO_RECEIVED -> "Label created";
                case IN_TRANSIT -> "Sorted at hub";
                case OUT_FOR_DELIVERY -> "Out for delivery";
                case AVAILABLE_FOR_PICKUP -> "Ready for collection";
                case DELIVERY_FAILED -> "Nobody at home";
                case DELIVERED -> "Delivered";
                case RETURNED -> "Returned to sender";
            };
        }
    }

    record Stop(Instant at, boolean byRequest) {}

    /** @param status of the webhook's last answer; 0 for none */
    record Push(Instant at, int status) {}

    final long serial;
    final String number;
    final Carrier carrier;
    final Instant registeredAt;

    // As text, which takes a fraction of the memory of a tree.
    private final String details;
    private List<Scan> scans = List.of();
    private Instant updatedAt;
    private @Nullable Stop stop;
    private @Nullable Push lastPush;
    private boolean retracked;

    Parcel(long serial, String number, Carrier carrier, ObjectNode details, Instant now) {
        this.serial = serial;
        this.number = number;
        this.carrier = carrier;
        this.details = details.toString();
        this.registeredAt = now;
        this.updatedAt = now;
    }

    /** The caller's own fields, which the provider echoes. */
    JsonNode details() {
        return PushJson.parse(details);
    }

    void add(Scan scan) {
        scans = Stream.concat(scans.stream(), Stream.of(scan)).toList();
        updatedAt = scan.foundAt();
    }

    /** The scan that was added last, whatever its time. */
    @Nullable
    Scan status() {
        return scans.isEmpty() ? null : scans.get(scans.size() - 1);
    }

    List<Scan> scansOldestFirst() {
        return scans.stream().sorted(Comparator.comparing(Scan::at)).toList();
    }

    Instant updatedAt() {
        return updatedAt;
    }

    boolean isTracking() {
        return stop == null;
    }

    @Nullable
    Stop stopped() {
        return stop;
    }

    void stop(Stop stop) {
        this.stop = stop;
        updatedAt = stop.at();
    }

    boolean wasRetracked() {
        return retracked;
    }

    void retrack(Instant now) {
        stop = null;
        retracked = true;
        updatedAt = now;
    }

    @Nullable
    Push lastPush() {
        return lastPush;
    }

    void pushed(Push push) {
        lastPush = push;
    }
}
