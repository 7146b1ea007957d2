package dev.barid.console.pages.parcels;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.Tenant;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.view.Formats;
import dev.barid.console.view.SelectOption;
import dev.barid.infra.EnumNames;
import dev.barid.infra.Ids;
import dev.barid.infra.input.Parsers;
import dev.barid.shipment.model.PromisedDelivery;
import dev.barid.shipment.model.Registration;
import dev.barid.shipment.store.ShipmentListingStore;
import dev.barid.shipment.store.ShipmentListingStore.Entry;
import dev.barid.shipment.store.ShipmentListingStore.Selection;
import dev.barid.shipment.store.TransitTimeStore;
import dev.barid.shipment.view.ShipmentReader;
import dev.barid.shipment.view.ShipmentSearch;
import dev.barid.shipment.view.ShipmentView;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;
import org.springframework.web.util.UriComponentsBuilder;

/** The parcels that someone should look into, and how long each carrier takes. */
@Component
class ParcelsPage implements ConsolePage {
    private static final int LISTED = 50;
    private static final int MOST_COUNTED = 1_000;
    private static final String TRANSIT = "transit";
    private static final Set<Registration> ANY_REGISTRATION = Set.of(Registration.values());

    private enum Concern {
        LATE(
                "Past their promised day",
                "Parcels that are still on their way after the promised day, the longest overdue first.",
                "No parcel is late. A parcel can be late only if it was sent with a promised day."),
        SILENT(
                "No scan for days",
                "Parcels on their way that the carrier has stopped scanning, the longest silent first.",
                "No parcel has been silent for that long."),
        FAILED(
                "Missed, returned or lost",
                "Parcels that could not be delivered, have a problem or are going back, the newest first.",
                "No parcel has failed.");

        private final String hint;
        private final String about;
        private final String none;

        Concern(String hint, String about, String none) {
            this.hint = hint;
            this.about = about;
            this.none = none;
        }
    }

    private record Choice(String label, String figure, String hint, String link, boolean current) {}

    private record ParcelLine(
            ShipmentRow row,
            @Nullable String overdue,
            @Nullable String silence) {}

    private record ParcelList(
            String about,
            String none,
            List<ParcelLine> lines,
            @Nullable String next) {}

    /** The two widths are percentages of the slowest carrier's. */
    private record CarrierLine(
            String name, long delivered, String median, String slow, String slowest, int medianWidth, int slowWidth) {}

    private record TransitTable(String since, List<CarrierLine> carriers) {}

    private final ShipmentListingStore listings;
    private final ShipmentReader shipments;
    private final TransitTimeStore transitTimes;
    private final Catalog catalog;
    private final Clock clock;

    ParcelsPage(
            ShipmentListingStore listings,
            ShipmentReader shipments,
            TransitTimeStore transitTimes,
            Catalog catalog,
            Clock clock) {
        this.listings = listings;
        this.shipments = shipments;
        this.transitTimes = transitTimes;
        this.catalog = catalog;
        this.clock = clock;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/parcels", this::show);
    }

    private ServerResponse show(ConsoleRequest request) {
        String shown = request.field("show", Parsers.oneOf(List.of("late", "silent", "failed", TRANSIT)))
                .orElse("late");
        Optional<String> tenant =
                request.field("tenant", Parsers.oneOf(catalog.tenants().keySet()));
        Optional<Integer> days = request.field("days", Parsers.integer(1, 365));
        int weeks = request.field("weeks", Parsers.integer(1, TransitTimeStore.MAX_WEEKS))
                .orElse(TransitTimeStore.DEFAULT_WEEKS);
        List<Tenant> tenants = catalog.tenants().values().stream()
                .filter(each -> tenant.map(each.name()::equals).orElse(true))
                .toList();
        String link = UriComponentsBuilder.fromPath("/console/parcels")
                .queryParamIfPresent("tenant", tenant)
                .queryParamIfPresent("days", days)
                .queryParam("show", "")
                .toUriString();

        var model = new HashMap<String, Object>(
                Map.of("show", shown, "list", false, "transit", false, "silences", List.of()));
        var choices = new ArrayList<Choice>();
        for (Concern concern : Concern.values()) {
            String name = EnumNames.of(concern);
            Selection selection = selectionOf(concern, tenants, days);
            long count = listings.count(selection, MOST_COUNTED + 1);
            String figure = count > MOST_COUNTED ? Formats.of(MOST_COUNTED) + "+" : Formats.of(count);
            choices.add(new Choice(Formats.label(concern), figure, concern.hint, link + name, name.equals(shown)));
            if (name.equals(shown)) {
                model.put("list", listOf(concern, selection, request.field("from", Parsers::id), link + name));
            }
        }
        TransitTimeStore.TransitTimes times = transitTimes.of(tenant.orElse(TransitTimeStore.ALL_TENANTS), weeks);
        choices.add(new Choice(
                "Transit times",
                Formats.of(times.data().size()),
                "Carriers with recent deliveries",
                link + TRANSIT,
                shown.equals(TRANSIT)));
        if (shown.equals(TRANSIT)) {
            model.put("transit", tableOf(times));
            model.put("weeks", optionsOf(List.of(1, 4, 13, TransitTimeStore.MAX_WEEKS), weeks, "week"));
        } else {
            model.put("weeks", List.of());
        }
        if (shown.equals("silent")) {
            model.put("silences", optionsOf(List.of(1, 2, 3, 5, 7, 14, 21), days.orElse(0), "day"));
        }
        model.put("choices", choices);
        model.put(
                "tenants",
                SelectOption.among(catalog.tenants().keySet().stream().sorted(), tenant.orElse(null)));
        return request.page(Tab.PARCELS, "Parcels", "parcels", model);
    }

    private static Selection selectionOf(Concern concern, List<Tenant> tenants, Optional<Integer> days) {
        List<String> names = tenants.stream().map(Tenant::name).toList();
        return switch (concern) {
            case LATE -> new Selection(names, ANY_REGISTRATION, Set.of(), true, Map.of());
            case SILENT ->
                new Selection(
                        names,
                        Set.of(Registration.REGISTERED),
                        Set.of(),
                        null,
                        tenants.stream()
                                .collect(toMap(
                                        Tenant::name,
                                        tenant -> days.map(Duration::ofDays)
                                                .orElse(tenant.shipments().stuckAfter()))));
            case FAILED ->
                new Selection(
                        names,
                        ANY_REGISTRATION,
                        Set.of(ShipmentStatus.DELIVERY_FAILED, ShipmentStatus.EXCEPTION, ShipmentStatus.EXPIRED),
                        null,
                        Map.of());
        };
    }

    private ParcelList listOf(Concern concern, Selection selection, Optional<UUID> cursor, String link) {
        List<Entry> entries = concern == Concern.FAILED
                ? listings.before(selection, cursor.orElse(Ids.MAX), LISTED + 1)
                : listings.after(selection, cursor.orElse(Ids.MIN), LISTED + 1);
        List<ParcelLine> lines = shipments
                .withIds(entries.stream().limit(LISTED).map(Entry::id).toList())
                .stream()
                .map(this::lineOf)
                .toList();
        String next = entries.size() > LISTED
                ? link + "&from=" + entries.get(LISTED - 1).key()
                : null;
        return new ParcelList(concern.about, cursor.isPresent() ? "There are no more." : concern.none, lines, next);
    }

    private ParcelLine lineOf(ShipmentSearch.Found found) {
        ShipmentView view = found.view();
        Instant now = clock.instant();
        PromisedDelivery promise = view.promisedBy();
        Instant silentSince = view.silentSince();
        return new ParcelLine(
                ShipmentRow.from(found),
                view.late() && promise != null ? inWords(Duration.between(promise.deadline(), now)) : null,
                silentSince != null && silentSince.isBefore(now.minus(Duration.ofDays(1)))
                        ? inWords(Duration.between(silentSince, now))
                        : null);
    }

    static String inWords(Duration span) {
        if (span.toHours() == 0) {
            return "under an hour";
        }
        return span.toDays() == 0
                ? Formats.count(span.toHours(), "hour", "hours")
                : Formats.count(span.toDays(), "day", "days");
    }

    private static TransitTable tableOf(TransitTimeStore.TransitTimes times) {
        int longest = times.data().stream()
                .mapToInt(TransitTimeStore.CarrierTimes::p90Hours)
                .max()
                .orElse(1);
        return new TransitTable(
                ShipmentRow.dayOf(times.since()),
                times.data().stream()
                        .map(carrier -> new CarrierLine(
                                requireNonNullElse(carrier.carrierName(), "Carrier " + carrier.carrier()),
                                carrier.delivered(),
                                daysOf(carrier.medianHours()),
                                daysOf(carrier.p90Hours()),
                                daysOf(carrier.p99Hours()),
                                Math.max(1, 100 * carrier.medianHours() / longest),
                                100 * carrier.p90Hours() / longest))
                        .toList());
    }

    private static String daysOf(int hours) {
        return hours < 24
                ? Formats.count(hours, "hour", "hours")
                : String.format(Locale.ROOT, "%.1f days", hours / 24.0);
    }

    private static List<SelectOption> optionsOf(List<Integer> counts, int chosen, String unit) {
        return Stream.concat(counts.stream(), Stream.of(chosen).filter(count -> count > 0))
                .distinct()
                .sorted()
                .map(count ->
                        new SelectOption(count.toString(), Formats.count(count, unit, unit + "s"), count == chosen))
                .toList();
    }
}
