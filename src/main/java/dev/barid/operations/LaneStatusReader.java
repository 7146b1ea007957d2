package dev.barid.operations;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;

import dev.barid.account.health.Pause;
import dev.barid.account.health.Pauses;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.EnumNames;
import dev.barid.infra.audit.AuditLog;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Page;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.DrainTime;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Readings;
import dev.barid.queue.Lane;
import dev.barid.queue.WorkQueue;
import dev.barid.queue.WorkQueues;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** {@code /admin/v1/lanes}, and the pauses of a tenant, a class or both. */
@Component
public class LaneStatusReader {
    public record LaneStatus(
            Lane lane,
            boolean paused,
            long ready,
            long queued,
            long sending,
            long upcoming,
            @Nullable Long oldestAgeSeconds,
            double ratePerSecond,
            DrainTime timeToDrain) {}

    private final WorkQueues workQueues;
    private final Pauses pauses;
    private final ProviderWaits waits;
    private final Catalog catalog;
    private final ClusterMetrics clusterMetrics;
    private final Clock clock;
    private final AuditLog actions;

    LaneStatusReader(
            WorkQueues workQueues,
            Pauses pauses,
            ProviderWaits waits,
            Catalog catalog,
            ClusterMetrics clusterMetrics,
            Clock clock,
            AuditLog actions) {
        this.actions = actions;
        this.workQueues = workQueues;
        this.pauses = pauses;
        this.waits = waits;
        this.catalog = catalog;
        this.clusterMetrics = clusterMetrics;
        this.clock = clock;
    }

    public Page<LaneStatus> list() {
        Readings recent = clusterMetrics.last(Duration.ofSeconds(30), Metric.HANDED_OVER, Metric.ARRIVED);
        return Page.single(workQueues.lanes().stream()
                .map(lane -> viewOf(lane, recent.where(series -> series.lane().equals(lane.toString()))))
                .toList());
    }

    public Page<PauseView> pauses() {
        return Page.single(pauses.all().stream()
                .filter(pause -> pause.scope().account() == null)
                .map(PauseView::of)
                .toList());
    }

    public Page<PauseView> pause(JsonNode body, String operator) {
        Pause.Scope scope = reach(body);
        pauses.pause(scope, operator);
        actions.record(operator, "pause", inWords(scope.tenant(), EnumNames.ofNullable(scope.trafficClass())));
        return pauses();
    }

    public Page<PauseView> resume(JsonNode body, String operator) {
        Pause.Scope scope = reach(body);
        pauses.resume(scope);
        actions.record(operator, "resume", inWords(scope.tenant(), EnumNames.ofNullable(scope.trafficClass())));
        return pauses();
    }

    public static String inWords(@Nullable String tenant, @Nullable String trafficClass) {
        return requireNonNullElse(trafficClass, "all") + " work of " + requireNonNullElse(tenant, "every tenant");
    }

    private Pause.Scope reach(JsonNode body) {
        return Problem.readOrThrow(body, fields -> {
            Field tenant = fields.at("tenant");
            Field trafficClass = fields.at("class");
            if (!tenant.isPresent() && !trafficClass.isPresent()) {
                tenant.reject("is required where no class is given");
            }
            return new Pause.Scope(
                    null,
                    tenant.optional(Parsers.oneOf(tenants())).orElse(null),
                    trafficClass.optional(Parsers.oneOf(TrafficClass.class)).orElse(null));
        });
    }

    /** Also those that have left the catalog while they were paused. */
    private Set<String> tenants() {
        return Stream.concat(
                        catalog.tenants().keySet().stream(),
                        pauses.all().stream()
                                .flatMap(
                                        pause -> Stream.ofNullable(pause.scope().tenant())))
                .collect(toCollection(LinkedHashSet::new));
    }

    private LaneStatus viewOf(Lane lane, Readings recent) {
        long upcoming = workQueues.of(lane).upcoming(lane);
        double rate = recent.of(Metric.HANDED_OVER).perSecond();
        WorkQueue.Depth depth = workQueues.of(lane).depth(lane);
        Instant oldest = depth.oldest();
        return new LaneStatus(
                lane,
                !pauses.on(new Pause.Scope(null, null, lane.trafficClass())).isEmpty(),
                depth.ready(),
                depth.queued(),
                depth.sending(),
                upcoming,
                oldest == null
                        ? null
                        : Duration.between(oldest, clock.instant()).toSeconds(),
                rate,
                // What has only just come is the lane's steady flow, and no backlog.
                waits.addTo(
                        DrainTime.of(
                                upcoming
                                        + (oldest == null
                                                        || oldest.isAfter(
                                                                clock.instant().minusSeconds(2))
                                                ? 0
                                                : depth.ready()),
                                rate,
                                recent.of(Metric.ARRIVED).perSecond()),
                        lane));
    }
}
