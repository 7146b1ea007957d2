package dev.barid.console.chart;

import dev.barid.console.view.Formats;
import dev.barid.reporting.ReportCount;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What became of the messages of each column of an axis, and the charts of that.
 *
 * @param feedFilters what follows the time in a link to these messages; null if the reader may not open the feed
 */
public record OutcomeTrend(
        TimeAxis axis,
        ReportFigures total,
        List<ReportFigures> columns,
        @Nullable String feedFilters) {

    /** @param counts split by provider, and by the axis's columns */
    public static OutcomeTrend of(TimeAxis axis, List<ReportCount> counts, @Nullable String feedFilters) {
        List<ReportFigures> columns = axis.split(counts, ReportCount::start).stream()
                .map(ReportFigures::of)
                .toList();
        return new OutcomeTrend(axis, ReportFigures.of(counts), columns, feedFilters);
    }

    public @Nullable String feed() {
        return feedFilters == null ? null : axis.feed() + feedFilters;
    }

    List<ReportFigures.Count> legend() {
        return total.counts(total.states(), feed());
    }

    TimeChart chart() {
        List<ReportedState> states = List.of(ReportedState.values());
        var layers = new LinkedHashMap<String, long[]>();
        states.forEach(state -> layers.put(
                state.kind(),
                columns.stream().mapToLong(column -> column.count(state)).toArray()));
        var data = new TimeChart.Data(
                ValueScale.COUNT, layers, 0, column -> columns.get(column).inWords());
        return TimeChart.of("Messages", axis, data, feedFilters);
    }

    TimeChart deliveryRate() {
        return rateChart("Delivery rate", ReportedState.DELIVERED, ReportFigures::delivered, "sent");
    }

    TimeChart failureRate() {
        return rateChart("Failure rate", ReportedState.FAILED, ReportFigures::failed, "tried");
    }

    private TimeChart rateChart(
            String name, ReportedState state, Function<ReportFigures, ReportFigures.Share> rate, String whole) {
        List<ReportFigures.Share> shares = columns.stream().map(rate).toList();
        long[] values = shares.stream().mapToLong(ReportFigures.Share::perMille).toArray();
        var data = new TimeChart.Data(ValueScale.PER_MILLE, Map.of(state.kind(), values), 0, column -> {
            ReportFigures.Share share = shares.get(column);
            return share.whole() == 0
                    ? ""
                    : "%s: %s of %s %s"
                            .formatted(share.percent(), Formats.of(share.count()), Formats.of(share.whole()), whole);
        });
        return TimeChart.of(name, axis, data, feedFilters == null ? null : feedFilters + state.feedFilter());
    }
}
