package dev.barid.console.pages.search;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.view.Fact;
import dev.barid.console.view.ProviderCodes;
import dev.barid.console.view.TimelineEntry;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryPlanner;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.DeliveryStore;
import dev.barid.delivery.StatusReason;
import dev.barid.infra.input.Problem;
import dev.barid.notification.model.Addressee;
import dev.barid.notification.status.DeliveryView;
import dev.barid.notification.status.NotificationStatusService;
import dev.barid.recipient.Contact;
import dev.barid.workflow.view.RunViews;
import java.time.Clock;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;

/** One message, and why it did or did not arrive. */
@Component
class DeliveryPage implements ConsolePage {
    private static final Set<StatusReason> CONSENT_REASONS =
            EnumSet.of(StatusReason.OPTED_OUT, StatusReason.NOT_OPTED_IN, StatusReason.ENDPOINT_INACTIVE);

    /**
     * @param fallbackRow the message that was made on another channel in place of this one
     * @param replayableUntil null unless the hub gave up on it, and it can still be sent again
     */
    record Model(
            DeliveryRow row,
            DeliveryView delivery,
            String verdict,
            @Nullable DeliveryRow fallbackRow,
            @Nullable Instant replayableUntil,
            List<TimelineEntry> timeline,
            List<RunTimeline> runs,
            List<TimelineEntry> consent,
            List<Fact> facts) {}

    private final DeliveryStore store;
    private final DeliveryRowReader rows;
    private final NotificationStatusService statuses;
    private final ConsentTimeline consents;
    private final ProviderCodes codes;
    private final Catalog catalog;
    private final RunViews runs;
    private final DeliveryPlanner planner;
    private final Clock clock;

    DeliveryPage(
            DeliveryStore store,
            DeliveryRowReader rows,
            NotificationStatusService statuses,
            ConsentTimeline consents,
            ProviderCodes codes,
            Catalog catalog,
            RunViews runs,
            DeliveryPlanner planner,
            Clock clock) {
        this.store = store;
        this.rows = rows;
        this.statuses = statuses;
        this.consents = consents;
        this.codes = codes;
        this.catalog = catalog;
        this.runs = runs;
        this.planner = planner;
        this.clock = clock;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/deliveries/{id}", this::show);
    }

    private ServerResponse show(ConsoleRequest request) {
        Supplier<Problem> notFound = () -> Problem.notFound("message");
        Delivery delivery = read(request.pathId("message")).orElseThrow(notFound);
        Tenant tenant = catalog.tenant(delivery.plan().header().tenant()).orElseThrow(notFound);
        DeliveryView.Detail detail = statuses.detailOf(delivery);
        DeliveryRow row = rowOf(delivery);
        Optional<Delivery> fallback = Optional.ofNullable(delivery.fallbackId()).flatMap(this::read);
        Instant expiry = delivery.plan().header().expiresAt();
        boolean replayable = delivery.state() == DeliveryState.DEAD_LETTER
                && clock.instant().isBefore(expiry)
                && fallback.map(made -> made.state().sentNothing()).orElse(true);
        var model = new Model(
                row,
                detail.delivery(),
                DeliveryHeadline.of(detail),
                fallback.map(this::rowOf).orElse(null),
                replayable ? expiry : null,
                new DeliveryTimeline(detail, codes::describe).entries(row.why()),
                runs.of(delivery.plan()).map(RunTimeline::new).stream().toList(),
                CONSENT_REASONS.contains(delivery.reason()) ? consentOf(tenant, delivery) : List.of(),
                Fact.list(
                        new Fact("To", row.to()),
                        new Fact("User", row.user()),
                        new Fact("Tenant", row.tenant()),
                        new Fact("Class", detail.delivery().trafficClass()),
                        new Fact("Account", detail.delivery().provider()),
                        new Fact("Send by", expiry),
                        new Fact("Message id", delivery.id()),
                        new Fact("Provider's id", delivery.providerMessageId()),
                        new Fact("Reason code", delivery.reason())));
        return request.page(Tab.SEARCH, "Message", "delivery", model);
    }

    private Optional<Delivery> read(UUID id) {
        return store.read(List.of(id)).stream().findFirst();
    }

    private DeliveryRow rowOf(Delivery delivery) {
        return rows.of(List.of(delivery)).get(0);
    }

    private List<TimelineEntry> consentOf(Tenant tenant, Delivery delivery) {
        return planner.readableAddresseeOf(delivery)
                .map(Addressee::contact)
                .filter(Contact::identifiesAnyone)
                .map(contact -> consents.of(tenant, contact))
                .orElse(List.of());
    }
}
