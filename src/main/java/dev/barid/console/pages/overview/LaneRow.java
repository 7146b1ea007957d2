package dev.barid.console.pages.overview;

import static java.util.Objects.requireNonNullElse;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.console.chart.ColumnChart;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Formats;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Readings;
import dev.barid.operations.AccountStatus;
import dev.barid.operations.LaneStatus;
import dev.barid.queue.Lane;
import dev.barid.queue.LaneDepth;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One line of the overview's table of lanes.
 *
 * @param followUp whether its work needs no provider, as with fan-out
 * @param stopped whether its route is stopped on some node
 * @param blocked whether it has accounts, and none of them takes its work
 */
record LaneRow(LaneStatus view, ColumnChart chart, boolean followUp, boolean stopped, boolean blocked) {
    /** Work that has waited longer than this is late for a login code, and a sign of a backlog in other lanes. */
    private static final long LATE_AFTER_SECONDS = 10;

    static LaneRow from(
            LaneStatus view, Readings readings, Set<String> stoppedRoutes, List<AccountStatus> accounts, Instant now) {
        Lane lane = view.lane();
        Readings handedOver =
                readings.of(Metric.HANDED_OVER).where(series -> series.lane().equals(lane.toString()));
        List<AccountStatus> own = accounts.stream()
                .filter(account -> account.channel().equals(lane.kind()))
                .toList();
        return new LaneRow(
                view,
                ColumnChart.byClass(handedOver, now, 0),
                false,
                stoppedRoutes.contains(lane.toString()),
                !own.isEmpty() && own.stream().allMatch(account -> account.stops(lane.trafficClass())));
    }

    /** Empty while the lane does its work, as these lanes are many and seldom matter. */
    static Optional<LaneRow> ofFollowUp(LaneStatus view, Set<String> stoppedRoutes, Instant now) {
        boolean stopped = stoppedRoutes.contains(view.lane().toString());
        if (!stopped && !hasWaited(view)) {
            return Optional.empty();
        }
        var nothing = new Readings(List.of(), ColumnChart.SPAN);
        return Optional.of(new LaneRow(view, ColumnChart.byClass(nothing, now, 0), true, stopped, false));
    }

    /** Empty for a lane whose work is not messages. */
    static Optional<String> feedOf(Lane lane, String state) {
        return Stream.of(Channel.values())
                .filter(channel -> channel.toString().equals(lane.kind()))
                .findFirst()
                .map(channel ->
                        "/console/messages?state=" + state + "&channel=" + channel + "&class=" + lane.trafficClass());
    }

    Optional<String> feed() {
        return feedOf(view.lane(), "waiting");
    }

    String link() {
        return view.backlog() == 0 ? "" : feed().orElse("");
    }

    String waiting() {
        return Formats.of(view.backlog()) + (view.ready() >= LaneDepth.MOST_COUNTED ? "+" : "");
    }

    String oldest() {
        Long seconds = view.oldestAgeSeconds();
        return seconds == null ? "–" : seconds < 1 ? "<1 s" : Formats.of(Duration.ofSeconds(seconds));
    }

    String drain() {
        if (view.backlog() > 0 && !waitsForProvider() && (view.paused() || stopped || blocked || followUp)) {
            return stopped ? "not while stopped" : view.paused() ? "not while paused" : "–";
        }
        if (view.backlog() > 0 && Long.valueOf(0).equals(view.timeToDrain().seconds())) {
            return "<1 s";
        }
        // Work that is to be retried is in no count, so a blocked lane cannot say that nothing waits.
        return blocked && !view.paused() && !waitsForProvider()
                ? "–"
                : view.timeToDrain().inWords();
    }

    String rate() {
        return followUp ? "–" : Formats.rate(view.ratePerSecond());
    }

    boolean idle() {
        return chart.blank()
                && view.ratePerSecond() == 0
                && view.backlog() + view.sending() == 0
                && !waitsForProvider()
                && !stopped
                && (!blocked || view.paused());
    }

    /** Work that is to be retried is in none of the lane's counts, and shows only in its time to drain. */
    private boolean waitsForProvider() {
        return view.timeToDrain().startsLate();
    }

    boolean isTransactional() {
        return !followUp && view.lane().trafficClass() == TrafficClass.TRANSACTIONAL;
    }

    boolean late() {
        return isTransactional() && hasWaited(view);
    }

    boolean standsStill() {
        return hasWaited(view) && view.ratePerSecond() == 0;
    }

    private static boolean hasWaited(LaneStatus view) {
        return requireNonNullElse(view.oldestAgeSeconds(), 0L) > LATE_AFTER_SECONDS;
    }

    Badge badge() {
        if (stopped) {
            return new Badge("Stopped", Badge.Tone.BAD);
        }
        if (followUp) {
            return new Badge("Behind", Badge.Tone.WARN);
        }
        if (view.paused()) {
            return new Badge("Paused", Badge.Tone.WARN);
        }
        if (waitsForProvider()) {
            return new Badge("Waiting", Badge.Tone.BAD);
        }
        if (blocked) {
            return new Badge("No account", Badge.Tone.BAD);
        }
        if (late()) {
            return new Badge("Late", Badge.Tone.BAD);
        }
        if (standsStill()) {
            return new Badge("Stalled", Badge.Tone.WARN);
        }
        Long secondsToDrain = view.timeToDrain().seconds();
        if (secondsToDrain == null) {
            return hasWaited(view) ? new Badge("Growing", Badge.Tone.WARN) : new Badge("Filling", Badge.Tone.BUSY);
        }
        if (secondsToDrain > 0) {
            return new Badge("Draining", Badge.Tone.BUSY);
        }
        return idle() ? new Badge("Idle", Badge.Tone.PLAIN) : new Badge("Keeping up", Badge.Tone.GOOD);
    }
}
