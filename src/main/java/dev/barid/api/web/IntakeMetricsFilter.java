package dev.barid.api.web;

import dev.barid.infra.EnumNames;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.NodeMetrics;
import dev.barid.infra.metrics.Series;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Counts and times the requests that bring work. It runs first, so that what other filters refuse counts too. */
@Component
@Order(FilterOrder.METRICS)
final class IntakeMetricsFilter extends HttpFilter {
    private static final Map<String, String> KINDS_BY_PATH =
            Map.of("/v1/notifications", "notifications", "/v1/shipments", "shipments");

    private enum Outcome {
        ACCEPTED,
        /** The caller's mistake. */
        REFUSED,
        /** Over its tenant's limit, or refused by an overloaded node. */
        THROTTLED,
        /** The only outcome that counts against availability. */
        FAILED
    }

    private final ClusterMetrics clusterMetrics;

    IntakeMetricsFilter(ClusterMetrics clusterMetrics, NodeMetrics metrics) {
        this.clusterMetrics = clusterMetrics;
        for (Outcome outcome : Outcome.values()) {
            KINDS_BY_PATH.values().forEach(kind -> metrics.registerAtZero(seriesOf(kind, outcome)));
        }
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        String kind = KINDS_BY_PATH.get(request.getRequestURI());
        if (kind == null || !request.getMethod().equals("POST")) {
            chain.doFilter(request, response);
            return;
        }
        long start = System.nanoTime();
        try {
            chain.doFilter(request, response);
        } catch (ServletException | RuntimeException failure) {
            clusterMetrics.count(seriesOf(kind, Outcome.FAILED), 1);
            throw failure;
        }
        DeferredReply.whenReady(request, response, status -> count(kind, status, start));
    }

    /** A dry run is answered with 200, and brings no work. */
    private void count(String kind, int status, long start) {
        if (status == HttpServletResponse.SC_ACCEPTED) {
            clusterMetrics.count(seriesOf(kind, Outcome.ACCEPTED), 1);
            clusterMetrics.time(Metric.ACCEPTANCE_TIME, "", kind, Duration.ofNanos(System.nanoTime() - start));
        } else if (status >= 400) {
            Outcome outcome = status >= 500 ? Outcome.FAILED : status == 429 ? Outcome.THROTTLED : Outcome.REFUSED;
            clusterMetrics.count(seriesOf(kind, outcome), 1);
        }
    }

    private static Series seriesOf(String kind, Outcome outcome) {
        return new Series(Metric.INTAKE_REQUESTS, "", kind, EnumNames.of(outcome));
    }
}
