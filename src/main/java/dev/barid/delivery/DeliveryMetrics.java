package dev.barid.delivery;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.EnumNames;
import dev.barid.infra.db.Database;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Series;
import dev.barid.queue.Lane;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.springframework.stereotype.Component;

/** Counts and logs what became of deliveries, once that is committed. */
@Component
class DeliveryMetrics {
    static final String LOG_KEY = "delivery_id";

    private static final Logger LOG = LoggerFactory.getLogger("dev.barid.deliveries");

    /** @param moved false where only the reason is new */
    private record News(
            UUID id,
            UUID notificationId,
            Lane lane,
            String account,
            DeliveryState state,
            boolean moved,
            @Nullable StatusReason reason) {

        static News of(Delivery delivery) {
            return new News(
                    delivery.id(),
                    delivery.plan().header().notificationId(),
                    delivery.plan().lane(),
                    delivery.claim().map(Claim::account).orElse(""),
                    delivery.state,
                    delivery.saved == null || delivery.saved.state() != delivery.state,
                    delivery.reason);
        }

        Stream<Series> series() {
            return Stream.concat(
                    moved
                            ? Stream.of(new Series(Metric.DELIVERIES, account, lane.toString(), EnumNames.of(state)))
                            : Stream.empty(),
                    Stream.ofNullable(reason)
                            .map(why -> new Series(Metric.DELIVERY_REASONS, "", lane.toString(), why.toString())));
        }

        /** A campaign that fails would otherwise be a million lines. */
        Level level() {
            boolean wentWrong = reason != null && moved && state != DeliveryState.SUPPRESSED;
            return wentWrong && lane.trafficClass() == TrafficClass.TRANSACTIONAL ? Level.INFO : Level.DEBUG;
        }
    }

    private final ClusterMetrics clusterMetrics;

    DeliveryMetrics(ClusterMetrics clusterMetrics) {
        this.clusterMetrics = clusterMetrics;
    }

    /** Before they are marked as saved. */
    void observe(List<Delivery> deliveries) {
        List<News> news =
                deliveries.stream().filter(Delivery::hasNews).map(News::of).toList();
        Database.afterCommit(() -> {
            news.stream()
                    .flatMap(News::series)
                    .collect(groupingBy(identity(), counting()))
                    .forEach(clusterMetrics::count);
            news.stream().filter(item -> LOG.isEnabledForLevel(item.level())).forEach(DeliveryMetrics::log);
        });
    }

    private static void log(News news) {
        LOG.atLevel(news.level())
                .addKeyValue(LOG_KEY, news.id().toString())
                .addKeyValue("notification_id", news.notificationId().toString())
                .log(
                        "Delivery {} in {} is {}{}",
                        news.id(),
                        news.lane(),
                        news.state(),
                        news.reason() == null ? "" : ": " + news.reason());
    }
}
