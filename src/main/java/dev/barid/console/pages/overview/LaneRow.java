package dev.barid.console.pages.overview;

import static java.util.Objects.requireNonNullElse;

import dev.barid.catalog.TrafficClass;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Formats;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Readings;
import dev.barid.operations.LaneStatusReader;
import dev.barid.queue.WorkQueue;
import java.time.Duration;
import java.time.Instant;

record LaneRow(LaneStatusReader.LaneStatus view, ColumnChart chart) {
    /** Longer than any wait behind a class's own traffic that a login code could bear. */
    private static final long URGENT_PATIENCE_SECONDS = 10;

    static LaneRow from(LaneStatusReader.LaneStatus view, Readings readings, Instant now) {
        String lane = view.lane().toString();
        return new LaneRow(
                view,
                ColumnChart.byClass(
                        readings.of(Metric.HANDED_OVER)
                                .where(series -> series.lane().equals(lane)),
                        now,
                        0));
    }

    long backlog() {
        return view.ready() + view.queued() + view.upcoming();
    }

    String waiting() {
        return Formats.of(backlog()) + (view.ready() >= WorkQueue.Depth.MOST_COUNTED ? "+" : "");
    }

    String oldest() {
        Long seconds = view.oldestAgeSeconds();
        return seconds == null ? "–" : seconds < 1 ? "<1 s" : Formats.of(Duration.ofSeconds(seconds));
    }

    String drain() {
        return view.paused() && backlog() > 0
                ? "not while paused"
                : view.timeToDrain().inWords();
    }

    String rate() {
        return Formats.rate(view.ratePerSecond());
    }

    boolean idle() {
        return chart.blank() && view.ratePerSecond() == 0 && backlog() + view.sending() == 0 && !waitsForProvider();
    }

    /** Work that is to be retried is in none of the lane's counts, and shows only in its time to drain. */
    private boolean waitsForProvider() {
        return view.timeToDrain().startsLate();
    }

    boolean late() {
        return view.lane().trafficClass() == TrafficClass.TRANSACTIONAL && hasWaited();
    }

    private boolean hasWaited() {
        return requireNonNullElse(view.oldestAgeSeconds(), 0L) > URGENT_PATIENCE_SECONDS;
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
        return view.timeToDrain().seconds() != null || !hasWaited() ? flow() : new Badge("Growing", Badge.Tone.WARN);
    }

    private Badge flow() {
        if (requireNonNullElse(view.timeToDrain().seconds(), 0L) > 0) {
            return new Badge("Draining", Badge.Tone.BUSY);
        }
        return idle() ? new Badge("Idle", Badge.Tone.PLAIN) : new Badge("Keeping up", Badge.Tone.GOOD);
    }
}
