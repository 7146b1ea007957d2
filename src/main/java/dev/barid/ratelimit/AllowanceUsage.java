package dev.barid.ratelimit;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.input.Rate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Calls made against the longer allowances. A window is counted in slices, the oldest partly outside it, so the count
 * errs only upward.
 *
 * @param slices calls by slice number, for each window and class
 */
record AllowanceUsage(@JsonProperty("slices") Map<String, Map<Long, Long>> slices) {
    static final AllowanceUsage NONE = new AllowanceUsage(Map.of());

    private static final int SLICES = 24;

    /** A class leaves alone what more urgent classes have reserved and not yet used. */
    long roomFor(TrafficClass trafficClass, AccountLimits limits, long now) {
        long room = Long.MAX_VALUE;
        for (Rate allowance : limits.allowances()) {
            long left = allowance.limit();
            for (TrafficClass other : limits.classes()) {
                long used = live(allowance, other, now).values().stream()
                        .mapToLong(calls -> calls)
                        .sum();
                boolean moreUrgent = other.compareTo(trafficClass) < 0;
                left -= moreUrgent
                        ? Math.max(used, Math.round(limits.share(other).reserved() * allowance.limit()))
                        : used;
            }
            room = Math.min(room, Math.max(0, left));
        }
        return room;
    }

    /** @param at no earlier than the last of these calls */
    AllowanceUsage plus(TrafficClass trafficClass, long calls, AccountLimits limits, long now, long at) {
        var updated = new HashMap<>(slices);
        for (Rate allowance : limits.allowances()) {
            var counts = new HashMap<>(live(allowance, trafficClass, now));
            counts.merge(slice(allowance, at), calls, Long::sum);
            updated.put(key(allowance, trafficClass), counts);
        }
        return new AllowanceUsage(updated);
    }

    /** Takes back tokens that made no call, each from the earliest slice that it can have been counted in. */
    AllowanceUsage minus(List<Token> missed, AccountLimits limits, long now) {
        var updated = new HashMap<>(slices);
        for (Rate allowance : limits.allowances()) {
            for (TrafficClass trafficClass : limits.classes()) {
                var counts = new TreeMap<>(live(allowance, trafficClass, now));
                missed.stream()
                        .filter(token -> token.trafficClass() == trafficClass)
                        .map(token -> slice(allowance, token.time()))
                        .filter(slice -> slice >= slice(allowance, now) - SLICES)
                        .flatMap(slice -> Stream.ofNullable(counts.ceilingKey(slice)))
                        .forEach(slice -> counts.computeIfPresent(slice, (any, calls) -> calls > 1 ? calls - 1 : null));
                updated.put(key(allowance, trafficClass), counts);
            }
        }
        return new AllowanceUsage(updated);
    }

    private Map<Long, Long> live(Rate allowance, TrafficClass trafficClass, long now) {
        return slices.getOrDefault(key(allowance, trafficClass), Map.of()).entrySet().stream()
                .filter(counted -> counted.getKey() >= slice(allowance, now) - SLICES)
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static long slice(Rate allowance, long time) {
        return time / (allowance.window().toNanos() / SLICES);
    }

    private static String key(Rate allowance, TrafficClass trafficClass) {
        return allowance.window().toSeconds() + "s " + trafficClass;
    }
}
