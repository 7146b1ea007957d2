package dev.barid.console.chart;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Columns over time with both axes, for the partials {@code charts/time} and {@code charts/values}.
 *
 * @param marks the labels of the vertical axis, from the top down
 */
public record TimeChart(
        String name, ColumnChart drawing, List<String> marks, List<TimeAxis.Tick> ticks, List<Column> columns) {
    /** @param text its values in words; empty if it has none */
    record Column(String time, String text, @Nullable String link, boolean onTheRight) {}

    /**
     * What a chart shows.
     *
     * @param layers the values of each column, by the stylesheet's class that colours them
     * @param limit the value at which a line is drawn; zero for none
     */
    record Data(ValueScale scale, Map<String, long[]> layers, long limit, IntFunction<String> textOfColumn) {}

    /** @param feedFilters what follows the time in a column's link; null if the reader may not open the feed */
    static TimeChart of(String name, TimeAxis axis, Data data, @Nullable String feedFilters) {
        long peak = Math.max(ColumnChart.peakOf(data.layers()), data.limit());
        long step = data.scale().stepFor(peak);
        long steps = Math.max(1, (peak + step - 1) / step);
        return new TimeChart(
                name,
                ColumnChart.stacked(data.layers(), (double) (steps * step), (double) data.limit()),
                LongStream.rangeClosed(0, steps)
                        .mapToObj(mark -> mark == steps
                                ? "0"
                                : peak == 0 ? "" : data.scale().format((steps - mark) * step))
                        .toList(),
                axis.ticks(),
                IntStream.range(0, axis.columns())
                        .mapToObj(column -> new Column(
                                axis.labelOf(column),
                                data.textOfColumn().apply(column),
                                feedFilters == null ? null : axis.feedOf(column) + feedFilters,
                                2 * column >= axis.columns()))
                        .toList());
    }

    /** The text alternative. */
    List<Column> listed() {
        return columns.stream().filter(column -> !column.text().isEmpty()).toList();
    }
}
