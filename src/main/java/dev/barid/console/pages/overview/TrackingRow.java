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
record TrackingRow(TrackingStatsView view) {
    List<Fact> registering() {
        TrackingStatsView.Registering stats = view.registration();
        var facts = new ArrayList<Fact>();
        new TreeMap<>(stats.classes()).forEach((trafficClass, ofClass) -> {
            Long oldest = ofClass.oldestAgeSeconds();
            String age = oldest == null ? "" : ", the oldest for " + Formats.of(Duration.ofSeconds(oldest));
            facts.addAll(Fact.list(
                    new Fact(Formats.label(trafficClass) + ", waiting", Formats.of(ofClass.waiting()) + age),
                    new Fact(Formats.label(trafficClass) + ", time to register", inWords(ofClass.timeToRegister()))));
        });
        Double success = stats.successRate();
        String calls = Formats.of(stats.calls()) + " (" + Formats.of(stats.throttledCalls()) + " throttled)";
        facts.addAll(Fact.list(
                new Fact("Time to drain", stats.timeToDrain().inWords()),
                new Fact("Records registered", success == null ? null : Formats.percent(success)),
                new Fact("Calls", calls)));
        return facts;
    }

    List<Fact> scans() {
        TrackingStatsView.Scans scans = view.scans();
        var allowance = view.allowance();
        String left = allowance == null ? null : Formats.of(allowance.left()) + " of " + Formats.of(allowance.total());
        return Fact.list(
                new Fact("Pushes", Formats.of(scans.pushes()) + " (" + Formats.of(scans.stale()) + " stale)"),
                new Fact("Push until shown", inWords(scans.webhookLag())),
                new Fact("Age of a scan", inWords(scans.scanAge())),
                new Fact("Need correction", view.registration().needsCorrection()),
                new Fact("Dead letters", view.registration().deadLetters()),
                new Fact("Allowance left", left));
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
