package dev.barid.shipment.model;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.ShipmentStatus;
import dev.barid.provider.spi.CarrierScan;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A parcel's scans, oldest first. It only grows: a scan that a later snapshot leaves out did still happen. */
public record Timeline(@JsonProperty("scans") List<CarrierScan> scans) {

    public static final Timeline EMPTY = new Timeline(List.of());

    private static final int MAX_SCANS = 1_000;

    /** No provider gives a scan an id. Its status is no part of this, as providers class a scan anew. */
    private record Identity(@Nullable String carrier, String time, String description, String location) {

        static Identity of(CarrierScan scan) {
            return new Identity(
                    scan.carrier(),
                    requireNonNullElse(scan.localTime(), String.valueOf(scan.at())),
                    scan.description(),
                    requireNonNullElse(scan.location(), ""));
        }
    }

    private record TimedScan(CarrierScan scan, Instant time) {}

    public Timeline plus(List<CarrierScan> reported) {
        // Counted, as two scans that have no time can be alike in all else.
        var unmatched = new HashMap<Identity, Integer>();
        reported.forEach(scan -> unmatched.merge(Identity.of(scan), 1, Integer::sum));
        var merged = new ArrayList<TimedScan>();
        for (TimedScan known : timed(scans)) {
            if (unmatched.merge(Identity.of(known.scan()), -1, Integer::sum) < 0) {
                merged.add(known);
            }
        }
        merged.addAll(timed(reported));
        return new Timeline(merged.stream()
                .sorted(comparing(TimedScan::time))
                .skip(Math.max(0, merged.size() - MAX_SCANS))
                .map(TimedScan::scan)
                .toList());
    }

    public Timeline after(Instant time) {
        return new Timeline(timed(scans).stream()
                .filter(timed -> timed.time().isAfter(time))
                .map(TimedScan::scan)
                .toList());
    }

    boolean has(@Nullable ShipmentStatus status) {
        return scans.stream().anyMatch(scan -> scan.status() == status);
    }

    /** A scan with no exact time stays behind the one that its carrier listed before it. */
    private static List<TimedScan> timed(List<CarrierScan> scans) {
        var reached = new HashMap<String, Instant>();
        var placed = new ArrayList<TimedScan>();
        for (CarrierScan scan : scans) {
            Instant before = reached.getOrDefault(String.valueOf(scan.carrier()), Instant.MIN);
            Instant time = scan.at() != null
                    ? scan.at()
                    : roughTimeOf(scan).filter(before::isBefore).orElse(before);
            reached.put(String.valueOf(scan.carrier()), time);
            placed.add(new TimedScan(scan, time));
        }
        return placed;
    }

    /** Takes a local time for UTC, and a bare date for its start. */
    static Optional<Instant> roughTimeOf(CarrierScan scan) {
        if (scan.at() != null || scan.localTime() == null) {
            return Optional.ofNullable(scan.at());
        }
        String local = scan.localTime();
        try {
            return Optional.of(
                    LocalDateTime.parse(local.contains("T") ? local : local + "T00:00", DateTimeFormatter.ISO_DATE_TIME)
                            .toInstant(ZoneOffset.UTC));
        } catch (DateTimeParseException theCarriersOwnSpelling) {
            return Optional.empty();
        }
    }
}
