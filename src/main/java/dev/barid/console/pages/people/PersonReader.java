package dev.barid.console.pages.people;

import static java.util.Comparator.comparing;

import dev.barid.catalog.Tenant;
import dev.barid.console.pages.parcels.ShipmentRow;
import dev.barid.console.pages.search.ConsentTimeline;
import dev.barid.console.pages.search.DeliveryRow;
import dev.barid.console.pages.search.DeliveryRowReader;
import dev.barid.console.pages.search.Person;
import dev.barid.console.pages.search.RunTimeline;
import dev.barid.console.view.Fact;
import dev.barid.console.view.TimelineEntry;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryPlanner;
import dev.barid.delivery.search.DeliverySearchStore;
import dev.barid.infra.Ids;
import dev.barid.notification.model.Addressee;
import dev.barid.notification.status.FanOutBacklog;
import dev.barid.recipient.Contact;
import dev.barid.recipient.IdentityHasher;
import dev.barid.recipient.Profile;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.UserDirectory;
import dev.barid.recipient.consent.EffectivePreferences;
import dev.barid.shipment.view.ShipmentSearch;
import dev.barid.workflow.view.RunViews;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Gathers a person's page. It makes the same few statements however much the person has been sent. */
@Component
class PersonReader {
    private static final int MAX_MESSAGES = 25;
    private static final int MAX_PARCELS = 20;
    private static final int MAX_WORKFLOWS = 10;

    /** @param older the cursor of the next page of messages */
    record Model(
            Person person,
            boolean guest,
            boolean hasProfile,
            List<Fact> facts,
            List<ChannelConsent> channels,
            List<TimelineEntry> consent,
            List<Workflow> workflows,
            List<ShipmentRow> shipments,
            List<DeliveryRow> deliveries,
            @Nullable UUID older,
            FanOutBacklog.@Nullable Waiting waiting) {
        boolean moreWorkflows() {
            return workflows.size() == MAX_WORKFLOWS;
        }

        boolean moreShipments() {
            return shipments.size() == MAX_PARCELS;
        }
    }

    record Workflow(String type, RunTimeline timeline) {}

    private final ProfileStore profiles;
    private final IdentityHasher hasher;
    private final DeliverySearchStore search;
    private final DeliveryRowReader rows;
    private final DeliveryPlanner planner;
    private final EffectivePreferences preferences;
    private final ConsentTimeline consents;
    private final RunViews runs;
    private final ShipmentSearch shipments;
    private final FanOutBacklog backlog;

    PersonReader(
            ProfileStore profiles,
            IdentityHasher hasher,
            DeliverySearchStore search,
            DeliveryRowReader rows,
            DeliveryPlanner planner,
            EffectivePreferences preferences,
            ConsentTimeline consents,
            RunViews runs,
            ShipmentSearch shipments,
            FanOutBacklog backlog) {
        this.profiles = profiles;
        this.hasher = hasher;
        this.search = search;
        this.rows = rows;
        this.planner = planner;
        this.preferences = preferences;
        this.consents = consents;
        this.runs = runs;
        this.shipments = shipments;
        this.backlog = backlog;
    }

    Model read(Tenant tenant, Person person, UUID before) {
        String name = tenant.name();
        UserDirectory directory = profiles.directoryOf(name, Stream.of(person.contact()));
        Optional<Profile> profile = person.contact().userKeyIn(name).map(directory.profiles()::get);
        Contact known = directory.complete(name, person.contact());
        List<String> hashes = known.addresses().stream()
                .flatMap(address -> hasher.ofSpellings(address).stream())
                .toList();
        List<Delivery> newest = messagesOf(name, known, hashes, Ids.MAX);
        List<Delivery> page = before.equals(Ids.MAX) ? newest : messagesOf(name, known, hashes, before);
        Contact latest = completedFrom(newest, known);
        return new Model(
                person,
                known.userId() == null,
                profile.isPresent(),
                ProfileFacts.of(known, latest, profile, directory.devicesOf(name, known)),
                ChannelConsent.of(preferences.ofContact(tenant, latest, null)),
                consents.of(tenant, latest),
                runs.waitingFor(List.of(name), known.userId(), hashes, MAX_WORKFLOWS).stream()
                        .filter(listed -> mayBeOwn(listed.run().userId(), known))
                        .map(listed -> new Workflow(listed.type(), new RunTimeline(listed.run())))
                        .toList(),
                parcelsOf(name, known, hashes),
                rows.of(page.stream().limit(MAX_MESSAGES).toList()),
                page.size() > MAX_MESSAGES ? page.get(MAX_MESSAGES - 1).id() : null,
                backlog.of(List.of(name)).orElse(null));
    }

    private List<Delivery> messagesOf(String tenant, Contact contact, List<String> hashes, UUID before) {
        return rows.newestFirst(search.ofPerson(tenant, contact.userId(), hashes, before, MAX_MESSAGES + 1));
    }

    /** A request can bring addresses that no profile holds, and a STOP is recorded under the address alone. */
    private Contact completedFrom(List<Delivery> newest, Contact known) {
        return newest.stream()
                .filter(delivery -> Objects.equals(delivery.plan().userId(), known.userId()))
                .flatMap(delivery -> planner.readableAddresseeOf(delivery).stream())
                .map(Addressee::contact)
                .reduce(known, Contact::withDefaultsFrom);
    }

    /** The search also takes its text for an order id, so what a user id finds must name that user. */
    private List<ShipmentRow> parcelsOf(String tenant, Contact contact, List<String> hashes) {
        List<String> tenants = List.of(tenant);
        return Stream.concat(
                        Stream.ofNullable(contact.userId())
                                .flatMap(user -> shipments.matching(tenants, user, "", List.of(), MAX_PARCELS).stream()
                                        .filter(found ->
                                                user.equals(found.view().userId()))),
                        shipments.matching(tenants, "", "", hashes, MAX_PARCELS).stream()
                                .filter(found -> mayBeOwn(found.view().userId(), contact)))
                .filter(found -> found.tenant().equals(tenant))
                .distinct()
                .sorted(comparing((ShipmentSearch.Found found) -> found.view().shipmentId())
                        .reversed())
                .limit(MAX_PARCELS)
                .map(ShipmentRow::from)
                .toList();
    }

    /** Users may share an address, and what names another user is not this one's. */
    private static boolean mayBeOwn(@Nullable String userId, Contact person) {
        return userId == null || person.userId() == null || userId.equals(person.userId());
    }
}
