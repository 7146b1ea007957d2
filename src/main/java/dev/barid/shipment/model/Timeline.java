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

/** A parcel's scans, oldest first. It only grows: a scan that a later snapshot leaves out still happened. */
public record Timeline(@JsonProperty("scans") List<CarrierScan> scans) {

    public static final Timeline EMPTY = new Timeline(List.of());

    private static final int MAX_SCANS = 1_000;

    /** Providers give scans no id, so these fields identify one. The status is left out, as providers revise it. */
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

    Timeline plus(List<CarrierScan> reported) {
        // Count the copies, as two scans without a time can be equal in everything else.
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

    Timeline after(Instant time) {
        return new Timeline(timed(scans).stream()
                .filter(timed -> timed.time().isAfter(time))
                .map(TimedScan::scan)
                .toList());
    }

    boolean has(@Nullable ShipmentStatus status) {
        return scans.stream().anyMatch(scan -> scan.status() == status);
    }

    /** Gives each scan a time to sort by. A scan with no exact time stays after its carrier's previous scan. */
    private static List<TimedScan> timed(List<CarrierScan> scans) {
        var latestByCarrier = new HashMap<String, Instant>();
        var timed = new ArrayList<TimedScan>();
        for (CarrierScan scan : scans) {
            Instant before = latestByCarrier.getOrDefault(String.valueOf(scan.carrier()), Instant.MIN);
            Instant time = scan.at() != null
                    ? scan.at()
                    : roughTimeOf(scan).filter(before::isBefore).orElse(before);
            latestByCarrier.put(String.valueOf(scan.carrier()), time);
            timed.add(new TimedScan(scan, time));
        }
        return timed;
    }

    /** Reads a local time as UTC, and a date as the start of that day. */
    static Optional<Instant> roughTimeOf(CarrierScan scan) {
        if (scan.at() != null || scan.localTime() == null) {
            return Optional.ofNullable(scan.at());
        }
        String local = scan.localTime();
        try {
            return Optional.of(
                    LocalDateTime.parse(local.contains("T") ? local : local + "T00:00", DateTimeFormatter.ISO_DATE_TIME)
                            .toInstant(ZoneOffset.UTC));
        } catch (DateTimeParseException notIsoFormat) {
            return Optional.empty();
        }
    }
}
