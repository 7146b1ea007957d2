package dev.barid.delivery;

import dev.barid.catalog.TrafficClass;
import dev.barid.delivery.DeliveryChanges.Move;
import dev.barid.infra.EnumNames;
import dev.barid.infra.db.Database;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Series;
import java.util.ArrayList;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.springframework.stereotype.Component;

/** Counts and logs what became of deliveries, once that is committed. */
@Component
class DeliveryMetrics {
    static final String LOG_KEY = "delivery_id";
    private static final Logger LOG = LoggerFactory.getLogger("dev.barid.deliveries");

    private final ClusterMetrics clusterMetrics;

    DeliveryMetrics(ClusterMetrics clusterMetrics) {
        this.clusterMetrics = clusterMetrics;
    }

    /** Before they are marked as saved. */
    void observe(DeliveryChanges changes) {
        boolean logsAll = LOG.isDebugEnabled();
        var logged = new ArrayList<Delivery>();
        for (Delivery delivery : changes.news()) {
            if (logsAll || levelOf(delivery) == Level.INFO) {
                logged.add(delivery.copy());
            }
        }
        Database.afterCommit(() -> {
            for (Map.Entry<Move, Long> each : changes.moves().entrySet()) {
                count(each.getKey(), each.getValue(), changes.created());
            }
            logged.forEach(DeliveryMetrics::log);
        });
    }

    private void count(Move move, long count, boolean created) {
        String lane = move.source().lane().toString();
        DeliveryState state = move.to().state();
        if (created && state.isPending() && move.source().campaign() == null) {
            clusterMetrics.count(new Series(Metric.ARRIVED, "", lane, ""), count);
        }
        if (move.isNews() && move.changesState()) {
            clusterMetrics.count(new Series(Metric.DELIVERIES, move.account(), lane, EnumNames.of(state)), count);
        }
        if (move.isNews() && move.reason() != null) {
            clusterMetrics.count(
                    new Series(Metric.DELIVERY_REASONS, "", lane, move.reason().toString()), count);
        }
    }

    /** A campaign that fails would otherwise be a million lines. */
    private static Level levelOf(Delivery delivery) {
        boolean wentWrong = delivery.reason != null
                && delivery.state != DeliveryState.SUPPRESSED
                && (delivery.saved == null || delivery.saved.state() != delivery.state);
        return wentWrong && delivery.plan().header().trafficClass() == TrafficClass.TRANSACTIONAL
                ? Level.INFO
                : Level.DEBUG;
    }

    private static void log(Delivery delivery) {
        LOG.atLevel(levelOf(delivery))
                .addKeyValue(LOG_KEY, delivery.id().toString())
                .addKeyValue(
                        "notification_id",
                        delivery.plan().header().notificationId().toString())
                .log(
                        "Delivery {} in {} is {}{}",
                        delivery.id(),
                        delivery.plan().lane(),
                        delivery.state,
                        delivery.reason == null ? "" : ": " + delivery.reason);
    }
}
