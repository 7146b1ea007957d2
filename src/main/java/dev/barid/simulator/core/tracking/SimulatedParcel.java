package dev.barid.simulator.core.tracking;

import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.tracking.TrackingSimulator.Stage;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One number under one carrier. Guarded by the lock of its {@link TrackingSimulator}. */
public final class SimulatedParcel {
    public record Scan(Stage stage, Instant at, Instant foundAt) {
        /** Not UTC, so that a client which takes local time for UTC is caught. */
        public static final ZoneOffset LOCAL_OFFSET = ZoneOffset.ofHours(-5);

        public String description() {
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

    /** The first and the last day on which the carrier expects to deliver. */
    public record Estimate(LocalDate from, LocalDate to) {}

    public record Stop(Instant at, boolean byRequest) {}

    /** @param status of the webhook's last answer; 0 for none */
    public record PushAttempt(Instant at, int status) {}

    public final long serial;
    public final String number;
    public final SimulatedCarrier carrier;
    public final Instant registeredAt;

    // Kept as text, which takes a fraction of the memory of a JSON tree.
    private final String details;
    private List<Scan> scans = List.of();
    private Instant updatedAt;
    private @Nullable Stop stop;
    private @Nullable PushAttempt lastPush;
    private @Nullable Estimate estimate;
    private boolean retracked;

    SimulatedParcel(long serial, String number, SimulatedCarrier carrier, ObjectNode details, Instant now) {
        this.serial = serial;
        this.number = number;
        this.carrier = carrier;
        this.details = details.toString();
        this.registeredAt = now;
        this.updatedAt = now;
    }

    /** The caller's own fields, which the provider echoes. */
    public JsonNode details() {
        return AnyJson.parse(details);
    }

    public void add(Scan scan) {
        scans = Stream.concat(scans.stream(), Stream.of(scan)).toList();
        updatedAt = scan.foundAt();
    }

    /** The scan that was added last, whatever its time. */
    public @Nullable Scan status() {
        return scans.isEmpty() ? null : scans.get(scans.size() - 1);
    }

    public List<Scan> scansOldestFirst() {
        return scans.stream().sorted(Comparator.comparing(Scan::at)).toList();
    }

    public @Nullable Estimate estimate() {
        return estimate;
    }

    void expect(Estimate days) {
        estimate = days;
    }

    public Instant updatedAt() {
        return updatedAt;
    }

    public boolean isTracking() {
        return stop == null;
    }

    public @Nullable Stop stopped() {
        return stop;
    }

    public void stop(Stop stop) {
        this.stop = stop;
        updatedAt = stop.at();
    }

    public boolean wasRetracked() {
        return retracked;
    }

    public void retrack(Instant now) {
        stop = null;
        retracked = true;
        updatedAt = now;
    }

    public @Nullable PushAttempt lastPush() {
        return lastPush;
    }

    void pushed(PushAttempt push) {
        lastPush = push;
    }
}
