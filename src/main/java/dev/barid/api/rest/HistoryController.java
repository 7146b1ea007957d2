package dev.barid.api.rest;

import dev.barid.api.web.ListQuery;
import dev.barid.api.web.LongCallBulkhead;
import dev.barid.api.web.Reply;
import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Tenant;
import dev.barid.delivery.feed.DeliveryFilter;
import dev.barid.infra.input.Parsers;
import dev.barid.notification.status.DeliveryFeed;
import dev.barid.recipient.UserKey;
import jakarta.servlet.http.HttpServletResponse;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

/** What was sent across notifications, and all that the hub holds of one person. */
@Controller
class HistoryController {
    private final DeliveryFeed feed;
    private final UserExport export;
    private final LongCallBulkhead longCalls;

    HistoryController(DeliveryFeed feed, UserExport export, LongCallBulkhead longCalls) {
        this.feed = feed;
        this.export = export;
        this.longCalls = longCalls;
    }

    @GetMapping("/v1/deliveries")
    Reply ofTenant(ApiRequest request) {
        return list(request, request.tenant(ApiScope.READ), null);
    }

    /** The scope {@code users} reads these too, as it can export them. */
    @GetMapping("/v1/users/{id}/deliveries")
    Reply ofUser(ApiRequest request) {
        Tenant tenant =
                request.tenant(request.caller().scopes().contains(ApiScope.USERS) ? ApiScope.USERS : ApiScope.READ);
        return list(request, tenant, request.readPath("id", "user_id", Parsers::externalId));
    }

    private Reply list(ApiRequest request, Tenant tenant, @Nullable String userId) {
        var query = ListQuery.read(request.query(), fields -> DeliveryFilter.read(tenant.name(), userId, fields));
        return Reply.ok(feed.newest(query.filter(), query.page()));
    }

    @GetMapping("/v1/users/{id}/export")
    void export(ApiRequest request, HttpServletResponse response) {
        UserKey user = request.user();
        response.setContentType("application/json");
        response.setHeader("Cache-Control", "no-store");
        var unused = longCalls.run(() -> {
            export.write(request.caller().tenant(), user, Uncheck.get(response::getOutputStream));
            return true;
        });
    }
}
