package dev.barid.console.chart;

import dev.barid.catalog.TrafficClass;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.view.ReaderZone;
import dev.barid.console.view.SelectOption;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Readings;
import dev.barid.reporting.CountQuery;
import dev.barid.reporting.ReportCount;
import dev.barid.reporting.ReportDimension;
import dev.barid.reporting.ReportService;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** The overview's chart cards, which the partial {@code overview-charts} shows. */
@Component
public class OverviewCharts {
    /** @param reported whether the outcomes are a report's, and not the metrics' */
    public record Cards(
            List<SelectOption> ranges,
            TimeAxis axis,
            boolean reported,
            LatencyCard latency,
            ThroughputCard throughput,
            OutcomeTrend outcomes) {}

    private final ClusterMetrics metrics;
    private final ReportService reports;
    private final Clock clock;

    OverviewCharts(ClusterMetrics metrics, ReportService reports, Clock clock) {
        this.metrics = metrics;
        this.reports = reports;
        this.clock = clock;
    }

    /** For the range that the query's {@code range} names. */
    public Cards of(ConsoleRequest request) {
        List<ChartRange> ranges = List.of(ChartRange.values());
        List<String> names = ranges.stream().map(each -> each.parameter).toList();
        ChartRange range = ranges.get(
                request.field("range", Parsers.oneOf(names)).map(names::indexOf).orElse(0));
        TimeAxis axis = range.axis(clock.instant(), ReaderZone.get());
        Readings handedOver = metrics.totals(Metric.HANDED_OVER, "", axis.edges());
        Readings spans = metrics.totals(Metric.HAND_OVER_TIME, "." + TrafficClass.TRANSACTIONAL, axis.edges());
        List<ReportCount> outcomes = range.isReported()
                ? reports.counts(new CountQuery(axis.edges(), Set.of(ReportDimension.PROVIDER), Map.of()))
                : RecentOutcomes.of(metrics.totals(Metric.DELIVERIES, "", axis.edges()), handedOver);
        return new Cards(
                ranges.stream()
                        .map(each -> new SelectOption(each.parameter, each.label, each == range))
                        .toList(),
                axis,
                range.isReported(),
                LatencyCard.of(spans, axis),
                ThroughputCard.of(handedOver, axis),
                OutcomeTrend.of(axis, outcomes, ""));
    }
}
