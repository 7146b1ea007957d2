package dev.barid.console.pages.overview;

import static java.util.stream.Collectors.joining;

import dev.barid.catalog.TrafficClass;
import dev.barid.console.chart.ColumnChart;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Formats;
import dev.barid.console.view.StackedBar;
import dev.barid.infra.input.Rate;
import dev.barid.infra.metrics.Readings;
import dev.barid.operations.AccountStatus;
import dev.barid.operations.PauseView;
import dev.barid.ratelimit.RateLimiter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** @param remarks sentences on what keeps the account below its limit */
public record AccountRow(
        AccountStatus view, String used, StackedBar bar, List<Use> uses, ColumnChart chart, List<String> remarks) {
    /** The window over which rates are taken. */
    public static final Duration RECENT = Duration.ofSeconds(30);

    record Use(TrafficClass trafficClass, String rate) {}

    /** Takes the account's own calls: {@code recent} for the use of the limit, and {@code history} for the chart. */
    public static AccountRow from(AccountStatus view, Readings recent, Readings history, Instant now) {
        double limit = Rate.parse(view.rate()).perSecond();
        StackedBar bar = StackedBar.EMPTY;
        var uses = new ArrayList<Use>();
        for (TrafficClass trafficClass : TrafficClass.values()) {
            double rate = ColumnChart.ofClass(recent, trafficClass).perSecond();
            if (rate > 0) {
                bar = bar.plus(trafficClass, rate / limit);
                uses.add(new Use(trafficClass, Formats.rate(rate)));
            }
        }
        String used = Formats.percent(recent.perSecond() / limit);
        ColumnChart chart = ColumnChart.byClass(history, now, limit);
        return new AccountRow(view, used, bar, uses, chart, remarksOn(view, limit));
    }

    private static List<String> remarksOn(AccountStatus view, double limit) {
        var remarks = new ArrayList<String>();
        RateLimiter.Use use = view.use();
        if (use.shortOfSlots()) {
            remarks.add("Call slots hold it back, not its rate: raise limits.in_flight.");
        }
        if (use.rateNow() < 0.99 * limit) {
            remarks.add("Slowed to " + Formats.rate(use.rateNow()) + ", as the provider refuses calls.");
        }
        if (!use.closedTo().isEmpty()) {
            String classes =
                    use.closedTo().stream().sorted().map(TrafficClass::toString).collect(joining(" and "));
            remarks.add("Closed for now to " + classes + " work.");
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
        return view.state() == AccountStatus.State.PAUSED;
    }

    /** Ending a provider's refusal is no operator's decision, so the button only offers another try. */
    String resumeLabel() {
        return view.holds().stream().allMatch(PauseView::incident) ? "Try again" : "Resume";
    }

    Badge badge() {
        return switch (view.state()) {
            case ACTIVE -> new Badge("Active", Badge.Tone.GOOD);
            case PAUSED -> new Badge("Paused", Badge.Tone.WARN);
            case OPEN -> new Badge("Failing", Badge.Tone.BAD);
        };
    }
}
