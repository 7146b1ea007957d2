package dev.barid.console.pages.overview;

import dev.barid.console.view.Fact;
import dev.barid.console.view.Formats;
import dev.barid.shipment.view.TrackingStatsView;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The overview's figures for one tracking account. */
record TrackingRow(TrackingStatsView view, List<Fact> registering, List<Fact> scans) {
    static TrackingRow from(TrackingStatsView view) {
        TrackingStatsView.Registering registration = view.registration();
        var registering = new ArrayList<Fact>();
        new TreeMap<>(registration.classes()).forEach((trafficClass, of) -> {
            Long oldest = of.oldestAgeSeconds();
            registering.add(new Fact(
                    Formats.label(trafficClass) + ", waiting",
                    Formats.of(of.waiting())
                            + (oldest == null ? "" : ", the oldest for " + Formats.of(Duration.ofSeconds(oldest)))));
            Fact.of(Formats.label(trafficClass) + ", time to register", inWords(of.timeToRegister()))
                    .forEach(registering::add);
        });
        Double success = registration.successRate();
        registering.addAll(Fact.list(
                Fact.of("Time to drain", registration.timeToDrain().inWords()),
                Fact.of("Records registered", success == null ? null : Formats.percent(success)),
                Fact.of(
                        "Calls",
                        Formats.of(registration.calls()) + " (" + Formats.of(registration.throttledCalls())
                                + " throttled)")));
        return new TrackingRow(
                view,
                registering,
                Fact.list(
                        Fact.of(
                                "Pushes",
                                Formats.of(view.scans().pushes()) + " ("
                                        + Formats.of(view.scans().stale()) + " stale)"),
                        Fact.of("Push until shown", inWords(view.scans().webhookLag())),
                        Fact.of("Age of a scan", inWords(view.scans().scanAge())),
                        Fact.of("Need correction", registration.needsCorrection()),
                        Fact.of("Dead letters", registration.deadLetters()),
                        Fact.of(
                                "Allowance left",
                                view.allowance() == null
                                        ? null
                                        : Formats.of(view.allowance().left()) + " of "
                                                + Formats.of(view.allowance().total()))));
    }

    private static @Nullable String inWords(TrackingStatsView.@Nullable Percentiles spans) {
        return spans == null
                ? null
                : "median " + seconds(spans.medianSeconds()) + ", p99 " + seconds(spans.p99Seconds());
    }

    private static String seconds(double seconds) {
        return Formats.of(Duration.ofMillis(Math.round(seconds * 1e3)));
    }
}
