package dev.barid.console.chart;

import java.time.Instant;
import java.time.ZoneId;

/** How far back the overview's charts reach. */
enum ChartRange {
    TEN_MINUTES("10m", "10 min", 60, TimeAxis.Width.SLOT),
    HOUR("1h", "1 hour", 60, TimeAxis.Width.MINUTE),
    DAY("24h", "24 hours", 24, TimeAxis.Width.HOUR),
    WEEK("7d", "7 days", 28, TimeAxis.Width.SIX_HOURS),
    MONTH("30d", "30 days", 30, TimeAxis.Width.DAY);

    final String parameter;
    final String label;
    private final int columns;
    private final TimeAxis.Width width;

    ChartRange(String parameter, String label, int columns, TimeAxis.Width width) {
        this.parameter = parameter;
        this.label = label;
        this.columns = columns;
        this.width = width;
    }

    TimeAxis axis(Instant now, ZoneId zone) {
        return TimeAxis.last(columns, width, now, zone);
    }

    /** Reports count by the hour, so they cannot fill shorter columns. */
    boolean isReported() {
        return compareTo(DAY) >= 0;
    }
}
