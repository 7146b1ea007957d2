package dev.barid.api.rest;

import dev.barid.api.web.Reply;
import dev.barid.campaign.CampaignControl;
import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Tenant;
import dev.barid.delivery.DeliveryState;
import dev.barid.infra.input.Page;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.notification.preview.PreviewService;
import dev.barid.notification.status.NotificationStatusService;
import dev.barid.notification.status.NotificationView;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;

/** Follows and controls notifications and their deliveries. Accepting one is the route {@code api.accept}. */
@Controller
class NotificationController {
    private record Listing<S>(Set<S> states, Page.Request page) {}

    private final PreviewService previews;
    private final CampaignControl campaignControl;
    private final NotificationStatusService statuses;

    NotificationController(
            PreviewService previews, CampaignControl campaignControl, NotificationStatusService statuses) {
        this.previews = previews;
        this.campaignControl = campaignControl;
        this.statuses = statuses;
    }

    @PostMapping("/v1/previews")
    Reply preview(ApiRequest request) {
        return Reply.json(200, previews.of(request.caller(), request.json()));
    }

    @DeleteMapping("/v1/notifications/{id}/attachments")
    Reply eraseAttachments(ApiRequest request) {
        return control(request, campaignControl::eraseAttachments);
    }

    @PostMapping("/v1/notifications/{id}/cancel")
    Reply cancel(ApiRequest request) {
        return control(request, campaignControl::cancel);
    }

    @PostMapping("/v1/notifications/{id}/pause")
    Reply pause(ApiRequest request) {
        return control(request, campaignControl::pause);
    }

    @PostMapping("/v1/notifications/{id}/resume")
    Reply resume(ApiRequest request) {
        return control(request, campaignControl::resume);
    }

    @PostMapping("/v1/notifications/{id}/approve")
    Reply approve(ApiRequest request) {
        return control(request, (caller, id) -> campaignControl.approve(caller, id, request.jsonOrEmpty()));
    }

    @GetMapping("/v1/notifications")
    Reply campaigns(ApiRequest request) {
        Tenant tenant = request.tenant(ApiScope.READ);
        Listing<NotificationView.State> listing = listingOf(request, NotificationView.State.class);
        return Reply.json(200, statuses.campaigns(tenant, listing.states(), listing.page()));
    }

    @GetMapping("/v1/notifications/{id}")
    Reply notification(ApiRequest request) {
        return read(request, "notification", statuses::notification);
    }

    @GetMapping("/v1/notifications/{id}/deliveries")
    Reply deliveries(ApiRequest request) {
        Listing<DeliveryState> listing = listingOf(request, DeliveryState.class);
        return read(
                request,
                "notification",
                (tenant, id) -> statuses.deliveries(tenant, id, listing.states(), listing.page()));
    }

    @GetMapping("/v1/deliveries/{id}")
    Reply delivery(ApiRequest request) {
        return read(request, "delivery", statuses::delivery);
    }

    private Reply control(ApiRequest request, BiConsumer<Caller, UUID> change) {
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
        return Reply.json(
                200,
                find.apply(request.tenant(ApiScope.READ), request.idOf(thing))
                        .orElseThrow(() -> Problem.notFound(thing)));
    }
}
