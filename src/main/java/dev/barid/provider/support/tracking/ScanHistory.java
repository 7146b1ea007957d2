package dev.barid.provider.support.tracking;

import dev.barid.provider.spi.CarrierScan;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Joins the scans of a parcel's carriers into one history of bounded length. */
public final class ScanHistory {
    private static final int MAX_SCANS = 1_000;

    private record OrderedScan(CarrierScan scan, int position, Instant notBefore) {}

    private ScanHistory() {}

    /**
     * Keeps the order, and drops the oldest scans of any leg. A scan with no time is as old as the scan before it.
     *
     * @param legs each carrier's scans, oldest first
     */
    public static List<CarrierScan> join(Collection<List<CarrierScan>> legs) {
        var all = new ArrayList<OrderedScan>();
        for (List<CarrierScan> leg : legs) {
            Instant notBefore = Instant.MIN;
            for (CarrierScan scan : leg) {
                Instant at = scan.at();
                if (at != null && at.isAfter(notBefore)) {
                    notBefore = at;
                }
                all.add(new OrderedScan(scan, all.size(), notBefore));
            }
        }
        return all.stream()
                .sorted(Comparator.comparing(OrderedScan::notBefore))
                .skip(Math.max(0, all.size() - MAX_SCANS))
                .sorted(Comparator.comparingInt(OrderedScan::position))
                .map(OrderedScan::scan)
                .toList();
    }

    public static List<CarrierScan> reversed(List<CarrierScan> leg) {
        var reversed = new ArrayList<>(leg);
        Collections.reverse(reversed);
        return reversed;
    }
}
