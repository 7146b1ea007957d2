package dev.barid.api;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Backlog;
import dev.barid.dispatch.Backlogs;
import dev.barid.dispatch.Lane;
import dev.barid.dispatch.health.Hold;
import dev.barid.dispatch.health.Holds;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Page;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.Values;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** {@code /admin/v1/lanes}, and the pauses of a tenant, a class or both. */
@Component
class LanesAdmin {
    record LaneView(
            Lane lane,
            boolean paused,
            long ready,
            long queued,
            long sending,
            @Nullable Long oldestAgeSeconds) {}

    private final Backlogs backlogs;
    private final Holds holds;
    private final Catalog catalog;
    private final Clock clock;

    LanesAdmin(Backlogs backlogs, Holds holds, Catalog catalog, Clock clock) {
        this.backlogs = backlogs;
        this.holds = holds;
        this.catalog = catalog;
        this.clock = clock;
    }

    Page<LaneView> list() {
        return Page.whole(backlogs.lanes().stream().map(this::viewOf).toList());
    }

    Page<HoldView> pauses() {
        return Page.whole(holds.all().stream()
                .filter(hold -> hold.reach().account() == null)
                .map(HoldView::of)
                .toList());
    }

    Page<HoldView> pause(JsonNode body, String operator) {
        holds.pause(reach(body), operator);
        return pauses();
    }

    Page<HoldView> resume(JsonNode body) {
        holds.resume(reach(body));
        return pauses();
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
                    tenant.optional(Values.oneOf(catalog.tenants().keySet())).orElse(null),
                    trafficClass.optional(Values.oneOf(TrafficClass.class)).orElse(null));
        });
    }

    private LaneView viewOf(Lane lane) {
        Backlog.Depth depth = backlogs.of(lane).depth(lane);
        Instant oldest = depth.oldest();
        return new LaneView(
                lane,
                !holds.on(new Hold.Reach(null, null, lane.trafficClass())).isEmpty(),
                depth.ready(),
                depth.queued(),
                depth.sending(),
                oldest == null
                        ? null
                        : Duration.between(oldest, clock.instant()).toSeconds());
    }
}
