package dev.barid.api;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Backlog;
import dev.barid.dispatch.Backlogs;
import dev.barid.dispatch.Lane;
import dev.barid.dispatch.health.Hold;
import dev.barid.dispatch.health.Holds;
import dev.barid.platform.Names;
import dev.barid.platform.audit.OperatorActions;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Page;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.Values;
import dev.barid.platform.meter.DrainTime;
import dev.barid.platform.meter.Measure;
import dev.barid.platform.meter.Meters;
import dev.barid.platform.meter.Readings;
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
public class LanesAdmin {
    public record LaneView(
            Lane lane,
            boolean paused,
            long ready,
            long queued,
            long sending,
            long upcoming,
            @Nullable Long oldestAgeSeconds,
            double ratePerSecond,
            DrainTime timeToDrain) {}

    private final Backlogs backlogs;
    private final Holds holds;
    private final ProviderWaits waits;
    private final Catalog catalog;
    private final Meters meters;
    private final Clock clock;
    private final OperatorActions actions;

    LanesAdmin(
            Backlogs backlogs,
            Holds holds,
            ProviderWaits waits,
            Catalog catalog,
            Meters meters,
            Clock clock,
            OperatorActions actions) {
        this.actions = actions;
        this.backlogs = backlogs;
        this.holds = holds;
        this.waits = waits;
        this.catalog = catalog;
        this.meters = meters;
        this.clock = clock;
    }

    public Page<LaneView> list() {
        Readings recent = meters.last(Duration.ofSeconds(30), Measure.HANDED_OVER, Measure.ARRIVED);
        return Page.whole(backlogs.lanes().stream()
                .map(lane -> viewOf(lane, recent.where(series -> series.lane().equals(lane.toString()))))
                .toList());
    }

    public Page<HoldView> pauses() {
        return Page.whole(holds.all().stream()
                .filter(hold -> hold.reach().account() == null)
                .map(HoldView::of)
                .toList());
    }

    public Page<HoldView> pause(JsonNode body, String operator) {
        Hold.Reach reach = reach(body);
        holds.pause(reach, operator);
        actions.record(operator, "pause", inWords(reach.tenant(), Names.ofNullable(reach.trafficClass())));
        return pauses();
    }

    public Page<HoldView> resume(JsonNode body, String operator) {
        Hold.Reach reach = reach(body);
        holds.resume(reach);
        actions.record(operator, "resume", inWords(reach.tenant(), Names.ofNullable(reach.trafficClass())));
        return pauses();
    }

    public static String inWords(@Nullable String tenant, @Nullable String trafficClass) {
        return requireNonNullElse(trafficClass, "all") + " work of " + requireNonNullElse(tenant, "every tenant");
    }

    private Hold.Reach reach(JsonNode body) {
        return Problem.unlessValid(body, fields -> {
            Field tenant = fields.at("tenant");
            Field trafficClass = fields.at("class");
            if (!tenant.present() && !trafficClass.present()) {
                tenant.fault("is required where no class is given");
            }
            return new Hold.Reach(
                    null,
                    tenant.optional(Values.oneOf(tenants())).orElse(null),
                    trafficClass.optional(Values.oneOf(TrafficClass.class)).orElse(null));
        });
    }

    /** Also those that have left the catalog while they were paused. */
    private Set<String> tenants() {
        return Stream.concat(
                        catalog.tenants().keySet().stream(),
                        holds.all().stream()
                                .flatMap(hold -> Stream.ofNullable(hold.reach().tenant())))
                .collect(toCollection(LinkedHashSet::new));
    }

    private LaneView viewOf(Lane lane, Readings recent) {
        long upcoming = backlogs.of(lane).upcoming(lane);
        double rate = recent.of(Measure.HANDED_OVER).perSecond();
        Backlog.Depth depth = backlogs.of(lane).depth(lane);
        Instant oldest = depth.oldest();
        return new LaneView(
                lane,
                !holds.on(new Hold.Reach(null, null, lane.trafficClass())).isEmpty(),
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
                                recent.of(Measure.ARRIVED).perSecond()),
                        lane));
    }
}
