package dev.barid.console.overview;

import static java.util.stream.Collectors.joining;

import dev.barid.api.ProvidersAdmin;
import dev.barid.catalog.TrafficClass;
import dev.barid.console.Badge;
import dev.barid.console.Bar;
import dev.barid.console.Words;
import dev.barid.dispatch.capacity.Capacity;
import dev.barid.platform.input.Rate;
import dev.barid.platform.meter.Measure;
import dev.barid.platform.meter.Readings;
import dev.barid.platform.meter.Series;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** @param remarks what holds it back */
record AccountRow(
        ProvidersAdmin.ProviderView view, String used, Bar bar, List<Use> uses, Chart chart, List<String> remarks) {
    record Use(TrafficClass trafficClass, String rate) {}

    /** @param recent the calls of the last seconds, and {@code history} those of the chart */
    static AccountRow from(ProvidersAdmin.ProviderView view, Readings recent, Readings history, Instant now) {
        Predicate<Series> own =
                series -> series.measure() == Measure.CALLS && series.account().equals(view.account());
        double limit = Rate.parse(view.rate()).perSecond();
        Bar bar = Bar.EMPTY;
        var uses = new ArrayList<Use>();
        for (TrafficClass trafficClass : TrafficClass.values()) {
            double rate = Chart.ofClass(recent.where(own), trafficClass).perSecond();
            if (rate > 0) {
                bar = bar.plus(trafficClass, rate / limit);
                uses.add(new Use(trafficClass, Words.rate(rate)));
            }
        }
        return new AccountRow(
                view,
                Words.percent(recent.where(own).perSecond() / limit),
                bar,
                uses,
                Chart.byClass(history.where(own), now, limit),
                remarksOn(view, limit));
    }

    private static List<String> remarksOn(ProvidersAdmin.ProviderView view, double limit) {
        var remarks = new ArrayList<String>();
        Capacity.Use use = view.use();
        if (use.shortOfSlots()) {
            remarks.add("Call slots hold it back, not its rate: raise limits.in_flight.");
        }
        if (use.rateNow() < 0.99 * limit) {
            remarks.add("Slowed to " + Words.rate(use.rateNow()) + ", as the provider refuses calls.");
        }
        if (!use.closedTo().isEmpty()) {
            remarks.add("Closed for now to "
                    + use.closedTo().stream()
                            .sorted()
                            .map(TrafficClass::toString)
                            .collect(joining(" and ")) + " work.");
        }
        if (!use.budget().equals(view.account())) {
            remarks.add("Draws on the budget " + use.budget() + ".");
        }
        return remarks;
    }

    int inFlight() {
        return view.use().inFlight().values().stream()
                .mapToInt(Integer::intValue)
                .sum();
    }

    boolean paused() {
        return view.state() == ProvidersAdmin.State.PAUSED;
    }

    Badge badge() {
        return switch (view.state()) {
            case ACTIVE -> new Badge("Active", Badge.Tone.GOOD);
            case PAUSED -> new Badge("Paused", Badge.Tone.WARN);
            case OPEN -> new Badge("Breaker open", Badge.Tone.BAD);
        };
    }
}
