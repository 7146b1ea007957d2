package dev.barid.console.chart;

import static java.util.stream.Collectors.joining;

import dev.barid.console.view.Formats;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Readings;
import java.util.List;
import java.util.Map;

/** What providers have taken or refused, by class. The figure comes from the chart's columns, so it fits their peak. */
record ThroughputCard(String figure, String remark, TimeChart chart) {
    /** The present rate is that of the last slots that have ended. */
    private static final int PRESENT_SLOTS = 3;

    static ThroughputCard of(Readings handedOver, TimeAxis axis) {
        List<Readings> columns = axis.split(handedOver);
        Map<String, long[]> counts = ColumnChart.countsByClass(columns);
        boolean live = axis.width() == TimeAxis.Width.SLOT;
        ValueScale scale = live ? ValueScale.PER_SECOND : ValueScale.COUNT;
        var data = new TimeChart.Data(
                scale,
                counts,
                0,
                column -> counts.entrySet().stream()
                        .filter(layer -> layer.getValue()[column] > 0)
                        .map(layer -> scale.format(layer.getValue()[column]) + " " + layer.getKey())
                        .collect(joining(", ")));
        TimeChart chart = TimeChart.of("Handed to providers", axis, data, "");
        String peak = scale.format(chart.drawing().peak());
        if (!live) {
            return new ThroughputCard(
                    Formats.of(handedOver.sum()), "in all · " + peak + " in the busiest " + axis.width(), chart);
        }
        double present = columns.subList(axis.columns() - 1 - PRESENT_SLOTS, axis.columns() - 1).stream()
                .mapToLong(Readings::sum)
                .average()
                .orElse(0);
        return new ThroughputCard(Formats.rate(present / ClusterMetrics.SLOT.toSeconds()), "now · peak " + peak, chart);
    }
}
