package dev.barid.delivery;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Ids;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.queue.Lane;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a batch of deliveries has done since it was read. Counts, metrics and callbacks all follow from it.
 *
 * @param created whether the deliveries are new
 * @param moves how many made each move
 * @param news those whose tenants and operators have something to learn
 */
record DeliveryChanges(boolean created, Map<Move, Long> moves, List<Delivery> news) {
    /** What the counts are split by, apart from time, account and state. */
    record Source(
            String tenant,
            String type,
            Channel channel,
            TrafficClass trafficClass,
            @Nullable UUID campaign) {
        static Source of(NotificationHeader header, Channel channel, TypeSnapshotStore snapshots) {
            return new Source(
                    header.tenant(),
                    snapshots.of(header).rules().type(),
                    channel,
                    header.trafficClass(),
                    header.campaign() ? header.notificationId() : null);
        }

        Lane lane() {
            return new Lane(channel.toString(), trafficClass);
        }
    }

    /**
     * @param hour in which the deliveries were made
     * @param account that of the last call, or empty
     * @param from null for new deliveries that no campaign has counted on
     */
    record Move(
            Source source,
            Instant hour,
            String account,
            @Nullable CountedState from,
            CountedState to,
            @Nullable StatusReason reason,
            boolean isNews) {
        boolean changesState() {
            return from == null || from.state() != to.state();
        }
    }

    /** Neighbours nearly always make the same move, so it is worked out only for the first of each run. */
    static DeliveryChanges of(List<Delivery> deliveries, boolean created, TypeSnapshotStore snapshots) {
        var moves = new HashMap<Move, Long>();
        var news = new ArrayList<Delivery>();
        int end;
        for (int start = 0; start < deliveries.size(); start = end) {
            Delivery first = deliveries.get(start);
            Move move = moveOf(first, snapshots);
            UUID hourStart = Ids.lowerBound(move.hour());
            UUID hourEnd = Ids.lowerBound(move.hour().plus(1, ChronoUnit.HOURS));
            for (end = start + 1; end < deliveries.size(); end++) {
                Delivery next = deliveries.get(end);
                if (next.id().compareTo(hourStart) < 0
                        || next.id().compareTo(hourEnd) >= 0
                        || !haveOneSource(first, next)
                        || !makes(move, next)) {
                    break;
                }
            }
            moves.merge(move, (long) end - start, Long::sum);
            if (move.isNews()) {
                news.addAll(deliveries.subList(start, end));
            }
        }
        return new DeliveryChanges(created, moves, news);
    }

    private static Move moveOf(Delivery delivery, TypeSnapshotStore snapshots) {
        return new Move(
                Source.of(delivery.plan().header(), delivery.plan().channel(), snapshots),
                Ids.timeOf(delivery.id()).truncatedTo(ChronoUnit.HOURS),
                accountOf(delivery),
                delivery.saved,
                delivery.stage(),
                delivery.reason,
                delivery.hasNews());
    }

    private static boolean haveOneSource(Delivery one, Delivery other) {
        NotificationHeader header = one.plan().header();
        NotificationHeader otherHeader = other.plan().header();
        return one.plan().channel() == other.plan().channel()
                && (header.notificationId().equals(otherHeader.notificationId())
                        || (!header.campaign()
                                && !otherHeader.campaign()
                                && header.tenant().equals(otherHeader.tenant())
                                && header.snapshotDigest().equals(otherHeader.snapshotDigest())));
    }

    private static boolean makes(Move move, Delivery delivery) {
        return move.reason() == delivery.reason
                && move.isNews() == delivery.hasNews()
                && move.to().equals(delivery.stage())
                && Objects.equals(move.from(), delivery.saved)
                && move.account().equals(accountOf(delivery));
    }

    private static String accountOf(Delivery delivery) {
        return delivery.claim == null ? "" : delivery.claim.account();
    }
}
