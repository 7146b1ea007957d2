package dev.barid.api;

import dev.barid.catalog.Caller;
import dev.barid.catalog.Scope;
import dev.barid.catalog.Tenant;
import dev.barid.notification.campaign.Steering;
import dev.barid.notification.delivery.DeliveryState;
import dev.barid.notification.intake.DryRuns;
import dev.barid.notification.intake.Intake;
import dev.barid.notification.intake.Previews;
import dev.barid.notification.status.NotificationView;
import dev.barid.notification.status.Statuses;
import dev.barid.platform.input.Page;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.Values;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.springframework.stereotype.Component;

/** The calls under {@code /v1} that send notifications, steer them and follow them. */
@Component
public class NotificationsApi {
    private record Listing<S>(Set<S> states, Page.Request page) {}

    private final Intake intake;
    private final DryRuns dryRuns;
    private final Previews previews;
    private final LongWork longWork;
    private final Steering steering;
    private final Statuses statuses;

    NotificationsApi(
            Intake intake,
            DryRuns dryRuns,
            Previews previews,
            LongWork longWork,
            Steering steering,
            Statuses statuses) {
        this.intake = intake;
        this.dryRuns = dryRuns;
        this.previews = previews;
        this.longWork = longWork;
        this.steering = steering;
        this.statuses = statuses;
    }

    /** An unknown parameter is refused, so that a misspelt dry run sends nothing. */
    public Reply accept(ApiRequest request) {
        return Problem.unlessValid(
                        request.query(), fields -> fields.restriction("dry_run").or(false, Values::bool))
                ? longWork.run(() -> Reply.json(200, dryRuns.of(request.caller(), request.json())))
                : Reply.json(202, intake.accept(request.caller(), request.json()));
    }

    public Reply preview(ApiRequest request) {
        return Reply.json(200, previews.of(request.caller(), request.json()));
    }

    public Reply eraseAttachments(ApiRequest request) {
        return steer(request, steering::eraseAttachments);
    }

    public Reply cancel(ApiRequest request) {
        return steer(request, steering::cancel);
    }

    public Reply pause(ApiRequest request) {
        return steer(request, steering::pause);
    }

    public Reply resume(ApiRequest request) {
        return steer(request, steering::resume);
    }

    public Reply approve(ApiRequest request) {
        return steer(request, (caller, id) -> steering.approve(caller, id, request.jsonOrEmpty()));
    }

    public Reply campaigns(ApiRequest request) {
        request.caller().require(Scope.READ);
        Listing<NotificationView.State> listing = listingOf(request, NotificationView.State.class);
        return Reply.json(200, statuses.campaigns(request.caller().tenant(), listing.states(), listing.page()));
    }

    public Reply notification(ApiRequest request) {
        return read(request, "notification", statuses::notification);
    }

    public Reply deliveries(ApiRequest request) {
        Listing<DeliveryState> listing = listingOf(request, DeliveryState.class);
        return read(
                request,
                "notification",
                (tenant, id) -> statuses.deliveries(tenant, id, listing.states(), listing.page()));
    }

    public Reply delivery(ApiRequest request) {
        return read(request, "delivery", statuses::delivery);
    }

    private Reply steer(ApiRequest request, BiConsumer<Caller, UUID> change) {
        UUID id = request.idOf("notification");
        change.accept(request.caller(), id);
        return Reply.json(
                200, statuses.notification(request.caller().tenant(), id).orElseThrow());
    }

    private static <S extends Enum<S>> Listing<S> listingOf(ApiRequest request, Class<S> states) {
        return Problem.unlessValid(
                request.query(),
                fields -> new Listing<>(
                        fields.at("state")
                                .optional(Values.oneOf(states))
                                .map(EnumSet::of)
                                .orElse(EnumSet.allOf(states)),
                        Page.Request.read(fields)));
    }

    private static Reply read(ApiRequest request, String thing, BiFunction<Tenant, UUID, Optional<?>> find) {
        request.caller().require(Scope.READ);
        return Reply.json(
                200,
                find.apply(request.caller().tenant(), request.idOf(thing)).orElseThrow(() -> Problem.notFound(thing)));
    }
}
