package dev.barid.notification.intake;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Edition;
import dev.barid.catalog.Tenant;
import dev.barid.notification.Editions;
import dev.barid.notification.Member;
import dev.barid.notification.Origin;
import dev.barid.notification.Trial;
import dev.barid.notification.audience.Audience;
import dev.barid.notification.audience.AudienceStore;
import dev.barid.notification.campaign.Campaigns;
import dev.barid.notification.delivery.Delivery;
import dev.barid.notification.delivery.Forecast;
import dev.barid.notification.delivery.Planner;
import dev.barid.notification.delivery.StatusReason;
import dev.barid.notification.fanout.Repeats;
import dev.barid.notification.fanout.Splitter;
import dev.barid.platform.Ids;
import dev.barid.policy.Schedule;
import dev.barid.recipient.Contact;
import dev.barid.recipient.Directory;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.consent.Links;
import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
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
    private final Links links;
    private final Clock clock;

    DryRuns(
            Catalog catalog,
            Campaigns campaigns,
            AudienceStore audiences,
            ProfileStore profiles,
            Editions editions,
            Planner planner,
            Forecast forecast,
            Links links,
            Clock clock) {
        this.catalog = catalog;
        this.campaigns = campaigns;
        this.audiences = audiences;
        this.profiles = profiles;
        this.editions = editions;
        this.planner = planner;
        this.forecast = forecast;
        this.links = links;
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
        Instant now = clock.instant();
        NotificationRequest request = new RequestReader(
                        tenant, RequestReader.typeOf(catalog, caller, body), now, links, audienceById)
                .read(body);
        Edition edition = request.edition();
        var origin = new Origin(
                Ids.at(now), tenant.name(), edition.rules().trafficClass(), editions.pin(edition), false, now);
        var tally = new DryRunTally(
                new Trial(tenant.name(), edition, request.params(), links), edition.params(), request.params());
        if (request.audience() == null) {
            var repeats = new Repeats(edition.rules());
            rehearse(tenant, request, origin, request.members(), repeats::mark, Audience::zoneOf, tally);
        } else {
            audiences.forEachChunk(
                    request.audience(),
                    (place, members) -> rehearse(
                            tenant,
                            request,
                            origin,
                            members,
                            (member, contact) -> member,
                            contact -> place.zone(),
                            tally));
        }
        return tally.result();
    }

    private void rehearse(
            Tenant tenant,
            NotificationRequest request,
            Origin origin,
            List<Member> members,
            BiFunction<Member, Contact, Member> marked,
            Function<Contact, String> zoneOf,
            DryRunTally tally) {
        Schedule schedule = request.schedule();
        Directory directory =
                profiles.directoryOf(tenant.name(), members.stream().map(Member::contact));
        var splitter = new Splitter(planner, links, tenant.name(), request.edition(), request.params());
        var dueTimes = new LinkedHashMap<Delivery, Instant>();
        var recipients = new HashMap<Integer, Member>();
        for (Member member : members) {
            Contact contact = directory.complete(tenant.name(), member.contact());
            String zone = zoneOf.apply(contact);
            Optional<Instant> start = schedule.startIn(Audience.zoneNamed(zone, tenant));
            Instant due = start.orElse(schedule.from());
            splitter.deliveriesOf(
                            origin.expiringAt(schedule.expiryOf(due)),
                            marked.apply(member, contact),
                            contact,
                            start.isEmpty() ? StatusReason.LOCAL_TIME_PASSED : null)
                    .forEach(delivery -> dueTimes.put(delivery, Collections.max(List.of(due, schedule.from()))));
            recipients.put(member.row(), new Member(member.row(), contact, member.columns(), List.of()));
            tally.countRecipient(zone);
        }
        forecast.of(dueTimes, request.params())
                .forEach(delivery -> tally.count(
                        delivery, requireNonNull(recipients.get(delivery.plan().row()))));
    }
}
