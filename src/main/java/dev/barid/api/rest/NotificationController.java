package dev.barid.api.rest;

import dev.barid.api.web.ListQuery;
import dev.barid.api.web.Reply;
import dev.barid.campaign.CampaignControl;
import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Tenant;
import dev.barid.delivery.DeliveryState;
import dev.barid.infra.input.Problem;
import dev.barid.notification.preview.PreviewService;
import dev.barid.notification.status.NotificationStatusService;
import dev.barid.notification.status.NotificationView.State;
import dev.barid.reporting.ReportService;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;

/** Follows, controls and reports on notifications and deliveries. The route {@code api.accept} accepts them. */
@Controller
class NotificationController {
    private final PreviewService previews;
    private final CampaignControl campaignControl;
    private final NotificationStatusService statuses;
    private final ReportService reports;

    NotificationController(
            PreviewService previews,
            CampaignControl campaignControl,
            NotificationStatusService statuses,
            ReportService reports) {
        this.previews = previews;
        this.campaignControl = campaignControl;
        this.statuses = statuses;
        this.reports = reports;
    }

    @PostMapping("/v1/previews")
    Reply preview(ApiRequest request) {
        return Reply.ok(previews.of(request.caller(), request.json()));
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
        var query = ListQuery.read(request.query(), fields -> ListQuery.oneOrAll(fields.at("state"), State.class));
        return Reply.ok(statuses.campaigns(tenant, query.filter(), query.page()));
    }

    @GetMapping("/v1/notifications/{id}")
    Reply notification(ApiRequest request) {
        return read(request, "notification", statuses::notification);
    }

    @GetMapping("/v1/notifications/{id}/deliveries")
    Reply deliveries(ApiRequest request) {
        var query =
                ListQuery.read(request.query(), fields -> ListQuery.oneOrAll(fields.at("state"), DeliveryState.class));
        return read(
                request, "notification", (tenant, id) -> statuses.deliveries(tenant, id, query.filter(), query.page()));
    }

    @GetMapping("/v1/deliveries/{id}")
    Reply delivery(ApiRequest request) {
        return read(request, "delivery", statuses::delivery);
    }

    /** Reports do not use the intake's database connections, which a few large reports would exhaust. */
    @GetMapping("/v1/reports")
    Reply report(ApiRequest request) {
        return Reply.ok(reports.ofTenant(request.tenant(ApiScope.READ).name(), request.query()));
    }

    private Reply control(ApiRequest request, BiConsumer<Caller, UUID> change) {
        UUID id = request.idOf("notification");
        change.accept(request.caller(), id);
        return Reply.ok(statuses.notification(request.caller().tenant(), id).orElseThrow());
    }

    private static Reply read(ApiRequest request, String thing, BiFunction<Tenant, UUID, Optional<?>> find) {
        Optional<?> found = find.apply(request.tenant(ApiScope.READ), request.idOf(thing));
        return Reply.ok(found.orElseThrow(() -> Problem.notFound(thing)));
    }
}
