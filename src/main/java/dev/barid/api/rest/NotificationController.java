package dev.barid.api.rest;

import dev.barid.api.web.ListQuery;
import dev.barid.api.web.Reply;
import dev.barid.campaign.CampaignControl;
import dev.barid.campaign.NotificationKeys;
import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Tenant;
import dev.barid.delivery.DeliveryState;
import dev.barid.infra.input.Page;
import dev.barid.infra.input.Parsers;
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
    private final NotificationKeys keys;
    private final Catalog catalog;

    NotificationController(
            PreviewService previews,
            CampaignControl campaignControl,
            NotificationStatusService statuses,
            ReportService reports,
            NotificationKeys keys,
            Catalog catalog) {
        this.catalog = catalog;
        this.keys = keys;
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

    @PostMapping("/v1/notifications/cancel")
    Reply cancelByKey(ApiRequest request) {
        record Name(String type, String key) {}
        Name name = request.readJson(fields -> new Name(
                fields.at("notification_type").text(Parsers::name),
                fields.at("key").text(Parsers::externalId)));
        Optional<NotificationType> type = catalog.type(name.type());
        type.ifPresent(known -> request.caller().requireToSend(known.rules().trafficClass()));
        NotificationKeys.Cancellation cancellation = keys.cancel(request.caller(), name.type(), name.key());
        // A misspelt type must not look like a reminder that has already gone out.
        if (type.isEmpty() && cancellation.cancelled() == 0) {
            throw Problem.invalid("notification_type", "is not in the catalog");
        }
        return Reply.ok(cancellation);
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
    Reply list(ApiRequest request) {
        Tenant tenant = request.tenant(ApiScope.READ);
        var query = ListQuery.read(
                request.query(),
                fields -> new NotificationStatusService.Filter(
                        ListQuery.oneOrAll(fields.at("state"), State.class),
                        fields.at("request_id").orNull(Parsers::externalId),
                        fields.at("key").orNull(Parsers::externalId)));
        return Reply.ok(statuses.list(tenant, query.filter(), query.page()));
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

    @GetMapping("/v1/notifications/{id}/runs")
    Reply runs(ApiRequest request) {
        Page.Request page = request.readQuery(Page.Request::read);
        return read(request, "notification", (tenant, id) -> statuses.runs(tenant, id, page));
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
