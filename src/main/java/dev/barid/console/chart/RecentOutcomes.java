package dev.barid.console.chart;

import static java.util.Comparator.comparing;

import dev.barid.catalog.Channel;
import dev.barid.delivery.CountedState.Reach;
import dev.barid.delivery.DeliveryCount;
import dev.barid.delivery.DeliveryState;
import dev.barid.infra.EnumNames;
import dev.barid.infra.metrics.Readings;
import dev.barid.reporting.Report;
import dev.barid.reporting.ReportCount;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Outcomes by when they became known, from the metrics. They serve the ranges that are too short for a report's hours. */
final class RecentOutcomes {
    private static final Report.Group ALL = new Report.Group(null, null, null, null);
    private static final Map<DeliveryState, Reach> CHARTED = Map.of(
            DeliveryState.DELIVERED, Reach.TAKEN,
            DeliveryState.FAILED_PERMANENT, Reach.TAKEN,
            DeliveryState.UNKNOWN, Reach.IN_DOUBT,
            DeliveryState.EXPIRED, Reach.NOT_TAKEN,
            DeliveryState.DEAD_LETTER, Reach.NOT_TAKEN,
            DeliveryState.SUPPRESSED, Reach.NOT_TAKEN);

    private RecentOutcomes() {}

    /** What was handed over and has no answer yet counts as unconfirmed, in the latest columns in which it was sent. */
    static List<ReportCount> of(Readings deliveries, Readings handedOver) {
        var counts = new ArrayList<ReportCount>();
        for (Channel channel : Channel.values()) {
            Readings ended = ofChannel(deliveries, channel);
            Readings sent = ofChannel(handedOver, channel);
            long unanswered = sent.sum();
            for (Map.Entry<DeliveryState, Reach> state : CHARTED.entrySet()) {
                Readings entered = ended.withDetail(EnumNames.of(state.getKey()));
                entered.all()
                        .forEach(each -> counts.add(
                                count(each.slot(), channel, state.getKey(), state.getValue(), each.count())));
                unanswered -= state.getValue() == Reach.TAKEN ? entered.sum() : 0;
            }
            List<Readings.Reading> latestFirst = sent.all().stream()
                    .sorted(comparing(Readings.Reading::slot).reversed())
                    .toList();
            for (Readings.Reading each : latestFirst) {
                long count = Math.min(unanswered, each.count());
                if (count > 0) {
                    counts.add(count(each.slot(), channel, DeliveryState.PROVIDER_ACCEPTED, Reach.TAKEN, count));
                    unanswered -= count;
                }
            }
        }
        return counts;
    }

    private static Readings ofChannel(Readings readings, Channel channel) {
        return readings.where(series -> series.lane().startsWith(channel + "."));
    }

    private static ReportCount count(Instant time, Channel channel, DeliveryState state, Reach reach, long count) {
        return new ReportCount(time, ALL, new DeliveryCount(channel, state, reach, count));
    }
}
