package dev.barid.console.chart;

import dev.barid.console.ConsoleRequest;
import dev.barid.console.view.Formats;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Readings;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.springframework.stereotype.Component;

/** The overview's chart cards, which the partial {@code overview-charts} shows. */
@Component
public class OverviewCharts {
    private static final Duration RECENT = Duration.ofSeconds(30);

    public record Cards(LatencyCard latency, String throughput, ColumnChart throughputChart) {}

    private final ClusterMetrics metrics;
    private final Clock clock;

    OverviewCharts(ClusterMetrics metrics, Clock clock) {
        this.metrics = metrics;
        this.clock = clock;
    }

    public Cards of(ConsoleRequest request) {
        Instant now = clock.instant();
        Readings history = metrics.last(ColumnChart.SPAN, Metric.HANDED_OVER, Metric.HAND_OVER_TIME);
        return new Cards(
                LatencyCard.from(history, now),
                Formats.rate(metrics.last(RECENT, Metric.HANDED_OVER).perSecond()),
                ColumnChart.byClass(history.of(Metric.HANDED_OVER), now, 0));
    }
}
