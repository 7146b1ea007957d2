package dev.barid.api.rest;

import dev.barid.api.web.LongCallBulkhead;
import dev.barid.api.web.Reply;
import dev.barid.campaign.CampaignControl;
import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Tenant;
import dev.barid.delivery.DeliveryState;
import dev.barid.infra.input.Page;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.notification.intake.NotificationIntake;
import dev.barid.notification.preview.DryRunService;
import dev.barid.notification.preview.PreviewService;
import dev.barid.notification.status.NotificationStatusService;
import dev.barid.notification.status.NotificationView;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.springframework.stereotype.Component;

/** The calls under {@code /v1} that send notifications, steer them and follow them. */
@Component
public class NotificationController {
    private record Listing<S>(Set<S> states, Page.Request page) {}

    private final NotificationIntake intake;
    private final DryRunService dryRuns;
    private final PreviewService previews;
    private final LongCallBulkhead longCalls;
    private final CampaignControl campaignControl;
    private final NotificationStatusService statuses;

    NotificationController(
            NotificationIntake intake,
            DryRunService dryRuns,
            PreviewService previews,
            LongCallBulkhead longCalls,
            CampaignControl campaignControl,
            NotificationStatusService statuses) {
        this.intake = intake;
        this.dryRuns = dryRuns;
        this.previews = previews;
        this.longCalls = longCalls;
        this.campaignControl = campaignControl;
        this.statuses = statuses;
    }

    /** An unknown parameter is refused, so that a misspelt dry run sends nothing. */
    public Reply accept(ApiRequest request) {
        return Problem.readOrThrow(
                        request.query(), fields -> fields.nonEmptyAt("dry_run").orElse(false, Parsers::bool))
                ? longCalls.run(() -> Reply.json(200, dryRuns.of(request.caller(), request.json())))
                : Reply.json(202, intake.accept(request.caller(), request.json()));
    }

    public Reply preview(ApiRequest request) {
        return Reply.json(200, previews.of(request.caller(), request.json()));
    }

    public Reply eraseAttachments(ApiRequest request) {
        return steer(request, campaignControl::eraseAttachments);
    }

    public Reply cancel(ApiRequest request) {
        return steer(request, campaignControl::cancel);
    }

    public Reply pause(ApiRequest request) {
        return steer(request, campaignControl::pause);
    }

    public Reply resume(ApiRequest request) {
        return steer(request, campaignControl::resume);
    }

    public Reply approve(ApiRequest request) {
        return steer(request, (caller, id) -> campaignControl.approve(caller, id, request.jsonOrEmpty()));
    }

    public Reply campaigns(ApiRequest request) {
        request.caller().require(ApiScope.READ);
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
        return Problem.readOrThrow(
                request.query(),
                fields -> new Listing<>(
                        fields.at("state")
                                .optional(Parsers.oneOf(states))
                                .map(EnumSet::of)
                                .orElse(EnumSet.allOf(states)),
                        Page.Request.read(fields)));
    }

    private static Reply read(ApiRequest request, String thing, BiFunction<Tenant, UUID, Optional<?>> find) {
        request.caller().require(ApiScope.READ);
        return Reply.json(
                200,
                find.apply(request.caller().tenant(), request.idOf(thing)).orElseThrow(() -> Problem.notFound(thing)));
    }
}
