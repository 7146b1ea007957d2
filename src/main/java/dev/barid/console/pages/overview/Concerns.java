package dev.barid.console.pages.overview;

import static java.util.Comparator.comparing;

import dev.barid.catalog.TrafficClass;
import dev.barid.console.chart.ColumnChart;
import dev.barid.console.pages.overview.Concern.Link;
import dev.barid.console.pages.overview.Concern.Rank;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Badge.Tone;
import dev.barid.console.view.Formats;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Readings;
import dev.barid.operations.DeadLetterOperations;
import dev.barid.shipment.view.TrackingStatsView;
import java.util.ArrayList;
import java.util.List;

/** Collects the overview's list of what is wrong now. */
final class Concerns {
    private static final int DEAD_LETTERS_COUNTED = 100;

    private final List<Concern> all = new ArrayList<>();

    List<Concern> causesFirst() {
        return all.stream()
                .sorted(comparing(Concern::rank)
                        .thenComparing(concern -> concern.badge().tone() != Tone.BAD))
                .toList();
    }

    void addAll(List<Concern> concerns) {
        all.addAll(concerns);
    }

    void addStoppedRoute(String route, int nodes, int liveNodes) {
        String where = liveNodes == 1
                ? "It does not run, so its work waits."
                : "It does not run on " + nodes + " of " + liveNodes
                        + " nodes. Its work waits unless another takes it.";
        all.add(Concern.of(
                Rank.CAUSE,
                new Badge("Route stopped", Tone.BAD),
                route,
                where,
                liveNodes == 1
                        ? "Start it in Hawtio, unless this is meant."
                        : "Start it in that node's Hawtio, unless this is meant.",
                new Link("Open Hawtio", "/hawtio/"),
                Link.toRunbook(Alert.Kind.ROUTE_STOPPED)));
    }

    /** Slowness is over once no transactional work waits, whatever its last messages took. */
    void addIfSlow(Readings recentTimes, List<LaneRow> lanes) {
        boolean waits = lanes.stream()
                .anyMatch(lane -> lane.isTransactional()
                        && lane.view().ready() + lane.view().sending() > 0);
        ColumnChart.ofClass(recentTimes, TrafficClass.TRANSACTIONAL)
                .quantile(0.99)
                .filter(p99 -> waits && p99.compareTo(Metric.HAND_OVER_TARGET) > 0)
                .ifPresent(p99 -> all.add(Concern.of(
                        Rank.SYMPTOM,
                        new Badge("Slow", Tone.BAD),
                        "Login codes",
                        "The slowest now take " + Formats.of(p99) + " to reach their provider, against a target of "
                                + Formats.of(Metric.HAND_OVER_TARGET) + ".",
                        "",
                        Link.toRunbook(Alert.Kind.OTP_SLOW))));
    }

    /** @param stalled whether the lane has an open alert, which knows of pauses and looks back further */
    void addIfLate(LaneRow lane, boolean stalled) {
        if (lane.late() || (stalled && lane.standsStill())) {
            var links = new ArrayList<Link>();
            lane.feed().ifPresent(path -> links.add(new Link("See the " + lane.waiting() + " waiting", path)));
            links.add(Link.toRunbook(lane.standsStill() ? Alert.Kind.LANE_STALLED : Alert.Kind.OTP_SLOW));
            all.add(new Concern(
                    Rank.SYMPTOM,
                    new Badge(lane.late() ? "Late" : "Stalled", Tone.BAD),
                    lane.view().lane().toString(),
                    "Its oldest work has waited " + lane.oldest() + ".",
                    "",
                    links,
                    null));
        }
    }

    void addDeadLetters(DeadLetterOperations deadLetters) {
        int count = deadLetters.count(DEAD_LETTERS_COUNTED + 1);
        if (count > 0) {
            String subject = count > DEAD_LETTERS_COUNTED
                    ? "Over " + DEAD_LETTERS_COUNTED + " dead letters"
                    : Formats.count(count, "dead letter", "dead letters");
            addForReview("Given up", subject, "Nothing more happens until an operator replays or discards.");
        }
    }

    void addCorrections(TrackingStatsView tracking) {
        long count = tracking.registration().needsCorrection();
        if (count > 0) {
            String detail = "Refused by " + tracking.account() + ", and not followed until corrected.";
            addForReview("To correct", Formats.count(count, "shipment", "shipments"), detail);
        }
    }

    private void addForReview(String label, String subject, String detail) {
        var review = new Link("Review", "/console/attention");
        all.add(Concern.of(Rank.FOR_REVIEW, new Badge(label, Tone.WARN), subject, detail, "", review));
    }
}
