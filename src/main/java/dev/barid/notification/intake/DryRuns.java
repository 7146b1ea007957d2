package dev.barid.notification.intake;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Edition;
import dev.barid.catalog.Tenant;
import dev.barid.notification.Editions;
import dev.barid.notification.Member;
import dev.barid.notification.Origin;
import dev.barid.notification.Trials;
import dev.barid.notification.audience.Audience;
import dev.barid.notification.audience.AudienceStore;
import dev.barid.notification.audience.AudienceWriter;
import dev.barid.notification.campaign.Campaigns;
import dev.barid.notification.campaign.Cursor;
import dev.barid.notification.delivery.Delivery;
import dev.barid.notification.delivery.Forecast;
import dev.barid.notification.delivery.Planner;
import dev.barid.notification.fanout.Splitter;
import dev.barid.platform.Ids;
import dev.barid.policy.Schedule;
import dev.barid.recipient.Directory;
import dev.barid.recipient.ProfileStore;
import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Says what a request would do, by making its deliveries and saving none. */
@Component
public class DryRuns {
    private final Catalog catalog;
    private final Campaigns campaigns;
    private final AudienceStore audiences;
    private final ProfileStore profiles;
    private final Editions editions;
    private final Planner planner;
    private final Forecast forecast;
    private final Trials trials;
    private final Clock clock;

    DryRuns(
            Catalog catalog,
            Campaigns campaigns,
            AudienceStore audiences,
            ProfileStore profiles,
            Editions editions,
            Planner planner,
            Forecast forecast,
            Trials trials,
            Clock clock) {
        this.catalog = catalog;
        this.campaigns = campaigns;
        this.audiences = audiences;
        this.profiles = profiles;
        this.editions = editions;
        this.planner = planner;
        this.forecast = forecast;
        this.trials = trials;
        this.clock = clock;
    }

    public DryRun of(Caller caller, JsonNode body) {
        return run(caller, body, id -> campaigns.audience(caller.tenant(), id));
    }

    /** For an audience that is not to be kept. */
    public DryRun of(Caller caller, ObjectNode body, Audience draft) {
        return run(caller, body.put("audience_id", draft.id().toString()), id -> draft);
    }

    private DryRun run(Caller caller, JsonNode body, Function<UUID, Audience> audienceById) {
        Tenant tenant = caller.tenant();
        NotificationRequest request = new RequestReader(
                        tenant, RequestReader.typeOf(catalog, caller, body), clock.instant(), trials, audienceById)
                .read(body);
        if (request.audience() != null) {
            return rehearse(tenant, request, request.audience());
        }
        var writer = new AudienceWriter(audiences, tenant.name(), clock.instant());
        try {
            return rehearse(
                    tenant,
                    request,
                    campaigns.draftOf(writer, tenant, request.edition().rules(), request.members()));
        } finally {
            writer.discardUnlessKept();
        }
    }

    private DryRun rehearse(Tenant tenant, NotificationRequest request, Audience audience) {
        Schedule schedule = request.schedule();
        Edition edition = request.edition();
        var origin = new Origin(
                Ids.at(schedule.from()),
                tenant.name(),
                edition.rules().trafficClass(),
                editions.pin(edition),
                true,
                schedule.from());
        Map<String, Cursor> cursors = Cursor.atStart(origin.notificationId(), audience, schedule, tenant).stream()
                .collect(toMap(cursor -> cursor.place().zone(), cursor -> cursor));
        var splitter = new Splitter(planner, trials, tenant.name(), edition, request.params());
        var tally = new DryRunTally(
                trials.of(tenant.name(), edition, request.params()), edition.params(), request.params());
        audiences.forEachChunk(audience, (place, members) -> {
            Cursor cursor = requireNonNull(cursors.get(place.zone()));
            Directory directory =
                    profiles.directoryOf(tenant.name(), members.stream().map(Member::contact));
            var dueTimes = new LinkedHashMap<Delivery, Instant>();
            int position = place.position();
            for (Member member : members) {
                Instant due = cursor.timetable().dueAt(position++);
                splitter.deliveriesOf(origin.expiringAt(schedule.expiryOf(due)), member, directory, cursor.stopReason())
                        .forEach(delivery -> dueTimes.put(delivery, Collections.max(List.of(due, schedule.from()))));
            }
            Map<Integer, Member> byRow = members.stream().collect(toMap(Member::row, member -> member));
            for (Delivery delivery : forecast.of(dueTimes, request.params())) {
                Member member = requireNonNull(byRow.get(delivery.plan().row()));
                tally.count(
                        delivery,
                        member,
                        directory.complete(tenant.name(), member.contact()).locale());
            }
        });
        return tally.resultFor(audience);
    }
}
