package dev.barid.console.pages.overview;

import static java.util.Objects.requireNonNullElse;

import dev.barid.catalog.TrafficClass;
import dev.barid.console.chart.ColumnChart;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Formats;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Readings;
import dev.barid.operations.LaneStatus;
import dev.barid.queue.LaneDepth;
import java.time.Duration;
import java.time.Instant;

/** One line of the overview's table of lanes. */
record LaneRow(LaneStatus view, ColumnChart chart) {
    /** Work that has waited longer than this is late for a login code, and a sign of a backlog in other lanes. */
    private static final long LATE_AFTER_SECONDS = 10;

    static LaneRow from(LaneStatus view, Readings readings, Instant now) {
        String lane = view.lane().toString();
        Readings handedOver =
                readings.of(Metric.HANDED_OVER).where(series -> series.lane().equals(lane));
        return new LaneRow(view, ColumnChart.byClass(handedOver, now, 0));
    }

    String waiting() {
        return Formats.of(view.backlog()) + (view.ready() >= LaneDepth.MOST_COUNTED ? "+" : "");
    }

    String oldest() {
        Long seconds = view.oldestAgeSeconds();
        return seconds == null ? "–" : seconds < 1 ? "<1 s" : Formats.of(Duration.ofSeconds(seconds));
    }

    String drain() {
        return view.paused() && view.backlog() > 0
                ? "not while paused"
                : view.timeToDrain().inWords();
    }

    String rate() {
        return Formats.rate(view.ratePerSecond());
    }

    boolean idle() {
        return chart.blank()
                && view.ratePerSecond() == 0
                && view.backlog() + view.sending() == 0
                && !waitsForProvider();
    }

    /** Work that is to be retried is in none of the lane's counts, and shows only in its time to drain. */
    private boolean waitsForProvider() {
        return view.timeToDrain().startsLate();
    }

    boolean late() {
        return view.lane().trafficClass() == TrafficClass.TRANSACTIONAL && hasWaited();
    }

    private boolean hasWaited() {
        return requireNonNullElse(view.oldestAgeSeconds(), 0L) > LATE_AFTER_SECONDS;
    }

    Badge badge() {
        if (view.paused()) {
            return new Badge("Paused", Badge.Tone.WARN);
        }
        if (waitsForProvider()) {
            return new Badge("Waiting", Badge.Tone.BAD);
        }
        if (late()) {
            return new Badge("Late", Badge.Tone.BAD);
        }
        if (hasWaited() && view.ratePerSecond() == 0) {
            return new Badge("Stalled", Badge.Tone.WARN);
        }
        Long secondsToDrain = view.timeToDrain().seconds();
        if (secondsToDrain == null && hasWaited()) {
            return new Badge("Growing", Badge.Tone.WARN);
        }
        if (secondsToDrain != null && secondsToDrain > 0) {
            return new Badge("Draining", Badge.Tone.BUSY);
        }
        return idle() ? new Badge("Idle", Badge.Tone.PLAIN) : new Badge("Keeping up", Badge.Tone.GOOD);
    }
}
