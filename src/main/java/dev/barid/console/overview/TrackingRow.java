package dev.barid.console.overview;

import dev.barid.console.Fact;
import dev.barid.console.Words;
import dev.barid.shipment.figures.TrackingView;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

record TrackingRow(TrackingView view, List<Fact> registering, List<Fact> scans) {
    static TrackingRow from(TrackingView view) {
        TrackingView.Registering registration = view.registration();
        var registering = new ArrayList<Fact>();
        new TreeMap<>(registration.classes()).forEach((trafficClass, of) -> {
            Long oldest = of.oldestAgeSeconds();
            registering.add(new Fact(
                    Words.label(trafficClass) + ", waiting",
                    Words.of(of.waiting())
                            + (oldest == null ? "" : ", the oldest for " + Words.of(Duration.ofSeconds(oldest)))));
            Fact.of(Words.label(trafficClass) + ", time to register", inWords(of.timeToRegister()))
                    .forEach(registering::add);
        });
        Double success = registration.successRate();
        registering.addAll(Fact.list(
                Fact.of("Time to drain", registration.timeToDrain().inWords()),
                Fact.of("Records registered", success == null ? null : Words.percent(success)),
                Fact.of(
                        "Calls",
                        Words.of(registration.calls()) + " (" + Words.of(registration.throttledCalls())
                                + " throttled)")));
        return new TrackingRow(
                view,
                registering,
                Fact.list(
                        Fact.of(
                                "Pushes",
                                Words.of(view.scans().pushes()) + " ("
                                        + Words.of(view.scans().stale()) + " stale)"),
                        Fact.of("Push until shown", inWords(view.scans().webhookLag())),
                        Fact.of("Age of a scan", inWords(view.scans().scanAge())),
                        Fact.of("Need correction", registration.needsCorrection()),
                        Fact.of("Dead letters", registration.deadLetters()),
                        Fact.of(
                                "Allowance left",
                                view.allowance() == null
                                        ? null
                                        : Words.of(view.allowance().left()) + " of "
                                                + Words.of(view.allowance().total()))));
    }

    private static @Nullable String inWords(TrackingView.@Nullable Percentiles spans) {
        return spans == null
                ? null
                : "median " + seconds(spans.medianSeconds()) + ", p99 " + seconds(spans.p99Seconds());
    }

    private static String seconds(double seconds) {
        return Words.of(Duration.ofMillis(Math.round(seconds * 1e3)));
    }
}
