package dev.barid.reporting;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which counts to read, and how to group them.
 *
 * @param edges whole hours of UTC in ascending order. Each pair of neighbours bounds a period
 * @param filters the values that a dimension may have
 */
public record CountQuery(List<Instant> edges, Set<ReportDimension> groupBy, Map<ReportDimension, Set<String>> filters) {
    /** A stored hour or day, and the start of the period that it counts toward. */
    record Slice(ReportStep step, Instant start, Instant period) {}

    /** Covers the periods with days where a whole one fits, as these are fewer rows and are kept longer. */
    List<Slice> slices() {
        var slices = new ArrayList<Slice>();
        for (int period = 0; period + 1 < edges.size(); period++) {
            Instant start = edges.get(period);
            Instant end = edges.get(period + 1);
            while (start.isBefore(end)) {
                boolean wholeDay = ReportStep.DAY.startOf(start).equals(start)
                        && !start.plus(ReportStep.DAY.length()).isAfter(end);
                ReportStep step = wholeDay ? ReportStep.DAY : ReportStep.HOUR;
                slices.add(new Slice(step, start, edges.get(period)));
                start = start.plus(step.length());
            }
        }
        return slices;
    }
}
