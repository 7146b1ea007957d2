package dev.barid.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Scope;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.imports.ConsentImport;
import dev.barid.imports.HiddenRows;
import dev.barid.imports.NotificationImport;
import dev.barid.imports.Report;
import dev.barid.imports.RowError;
import dev.barid.imports.ShipmentImport;
import dev.barid.imports.Source;
import dev.barid.imports.Spool;
import dev.barid.imports.UserImport;
import dev.barid.notification.status.NotificationView;
import dev.barid.notification.status.Statuses;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.Values;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;

/** {@code /v1/imports}: what the drop folders take, as an upload. */
@Controller
class ImportsApi {
    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record Imported(
            int accepted,
            int rejected,
            @Nullable Integer hiddenRows,
            List<RowError> errors,
            @Nullable UUID notificationId,
            NotificationView.@Nullable State state) {}

    private record Sending(String type, String fileName, HiddenRows hiddenRows) {}

    private interface Rows {
        void read(Source source, Report report) throws IOException;
    }

    private final Uploads uploads;
    private final Catalog catalog;
    private final UserImport users;
    private final ConsentImport consents;
    private final ShipmentImport shipments;
    private final NotificationImport notifications;
    private final Statuses statuses;

    ImportsApi(
            Uploads uploads,
            Catalog catalog,
            UserImport users,
            ConsentImport consents,
            ShipmentImport shipments,
            NotificationImport notifications,
            Statuses statuses) {
        this.uploads = uploads;
        this.catalog = catalog;
        this.users = users;
        this.consents = consents;
        this.shipments = shipments;
        this.notifications = notifications;
        this.statuses = statuses;
    }

    @PostMapping(Uploads.IMPORTS + "{kind}")
    void upload(@PathVariable("kind") String kind, HttpServletRequest http, HttpServletResponse response)
            throws IOException {
        uploads.answer(http, response, request -> {
            Tenant tenant = request.caller().tenant();
            return switch (kind) {
                case "users" ->
                    rows(request, Scope.USERS, (file, report) -> users.read(tenant, file, () -> {}, report));
                case "consents" ->
                    rows(request, Scope.USERS, (file, report) -> consents.read(tenant, file, () -> {}, report));
                case "shipments" -> shipments(request, TrafficClass.LIVE);
                case "backfill" -> shipments(request, TrafficClass.BACKFILL);
                case "notifications" -> notifications(request);
                default -> throw Problem.notFound("kind of import");
            };
        });
    }

    private Uploads.FileReading shipments(ApiRequest request, TrafficClass trafficClass) {
        Tenant tenant = request.caller().tenant();
        return rows(
                request,
                Scope.SHIPMENTS,
                (file, report) -> shipments.read(tenant, trafficClass, file, () -> {}, report));
    }

    private static Uploads.FileReading rows(ApiRequest request, Scope scope, Rows rows) {
        request.caller().require(scope);
        // Refuses every other parameter, so that what was meant as a dry run changes nothing.
        HiddenRows hiddenRows = Problem.unlessValid(request.query(), HiddenRows::read);
        return upload -> {
            var errors = new ArrayList<RowError>();
            Report report = Uploads.reportInto(errors);
            try (var spool = new Spool(upload)) {
                rows.read(spool.fill().with(hiddenRows), report);
            }
            return Reply.json(
                    200, new Imported(report.accepted(), report.rejected(), hiddenRows.count(), errors, null, null));
        };
    }

    /** It needs what uploading an audience and sending to it would. */
    private Uploads.FileReading notifications(ApiRequest request) {
        Caller caller = request.caller();
        caller.require(Scope.CAMPAIGNS);
        Sending sending = Problem.unlessValid(
                request.query(),
                fields -> new Sending(
                        fields.at("notification_type").text(),
                        fields.at("file_name").or("upload", Values::callersId),
                        HiddenRows.read(fields)));
        NotificationType type = catalog.type(sending.type())
                .filter(known -> caller.tenant().maySend(known.name()))
                .orElseThrow(() -> Problem.invalid(
                        List.of(new Fault("notification_type", "is not a type that this tenant sends"))));
        caller.requireToSend(type.rules().trafficClass());
        return upload -> send(caller.tenant(), type, sending.fileName(), upload.with(sending.hiddenRows()));
    }

    private Reply send(Tenant tenant, NotificationType type, String fileName, Source upload) throws IOException {
        var errors = new ArrayList<RowError>();
        Report report = Uploads.reportInto(errors);
        Optional<UUID> id;
        try {
            id = notifications.read(
                    tenant, type, "import-" + UUID.randomUUID(), fileName, false, upload, () -> {}, report);
        } catch (NotificationImport.Overtaken e) {
            throw Problem.tryLater(
                    Problem.Code.TOO_MANY_REQUESTS,
                    "Another file of this type was accepted meanwhile. Send this one again.",
                    Duration.ofSeconds(1));
        }
        return Reply.json(
                200,
                new Imported(
                        report.accepted(),
                        report.rejected(),
                        upload.hiddenRows().count(),
                        errors,
                        id.orElse(null),
                        id.flatMap(made -> statuses.notification(tenant, made))
                                .map(NotificationView::state)
                                .orElse(null)));
    }
}
