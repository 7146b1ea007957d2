package dev.barid.provider.tracking;

import dev.barid.catalog.TrafficClass;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Rate;
import dev.barid.platform.input.Values;
import dev.barid.provider.Account;
import dev.barid.provider.Limits;
import dev.barid.provider.Selector;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the keys that every tracking account has. */
final class TrackingAccountReader {

    private TrackingAccountReader() {}

    static Account read(String name, Field file, TrackingVendor vendor, Set<String> tenants) {
        Field serves = file.restriction("serves");
        Optional<Limits> reconcile = vendor.defaultReconcileRate()
                .map(rate -> Limits.read(
                        file.restriction("reconcile_limits"),
                        name + ".reconcile",
                        List.of(TrafficClass.RECONCILE),
                        rate,
                        TrackingAccountReader::slotsFor));
        var account = new Account(
                name,
                vendor.kind(),
                Tracker.WORK,
                Selector.ofTenants(serves, tenants),
                Integer.MAX_VALUE,
                List.of(),
                file.at("priority").or(1, Values.integer(0, 1_000_000)),
                file.at("timeout").or(Duration.ofSeconds(20), Values.durationUpTo("10m")),
                file.at("look_up_after").or(Duration.ofDays(1), Values.durationUpTo("30d")),
                file.at("observation_window").or(Duration.ofDays(30), Values.durationUpTo("120d")),
                Limits.read(
                        file.restriction("limits"),
                        name,
                        TrafficClass.OF_TRACKING,
                        vendor.defaultRate(),
                        TrackingAccountReader::slotsFor),
                reconcile.map(limits -> Map.of(TrafficClass.RECONCILE, limits)).orElse(Map.of()),
                vendor.read(file, rules(file, vendor)));
        serves.refuseUnknownKeys();
        file.refuseUnknownKeys();
        return account;
    }

    /** Enough that a backfill, which may not use the reserved ones, keeps the rate while calls take four seconds. */
    private static int slotsFor(Rate rate) {
        return (int) Math.min(Math.max(8, 15 * rate.perSecond()), 2_000);
    }

    private static TrackingRules rules(Field file, TrackingVendor vendor) {
        Field batch = file.at("batch");
        Field retry = file.at("retry");
        var rules = new TrackingRules(
                vendor::number,
                carriers(file.at("carriers"), vendor),
                batch.at("records").or(vendor.mostRecords(), Values.integer(1, vendor.mostRecords())),
                batch.at("bytes").or(65_536, Values.integer(512, 1 << 20)),
                batch.at("wait").or(Duration.ofSeconds(1), Values.durationUpTo("1h")),
                retry.at("max_attempts").or(20, Values.integer(1, 1_000)),
                retry.at("max_age").or(Duration.ofDays(3), Values.durationUpTo("30d")));
        batch.refuseUnknownKeys();
        retry.refuseUnknownKeys();
        return rules;
    }

    /** The account's own names come first, and so override the vendor's. */
    private static Carriers carriers(Field own, TrackingVendor vendor) {
        Stream<Map.Entry<String, String>> listed = own.entries().stream()
                .map(entry -> Map.entry(
                        entry.name(),
                        entry.required().or("", Values.matching(vendor.carrierCode(), "a code of " + vendor.kind()))));
        return new Carriers(Stream.concat(listed, vendor.carriers().stream()).toList(), vendor.carrierCode());
    }
}
