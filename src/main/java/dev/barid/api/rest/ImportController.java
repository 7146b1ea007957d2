package dev.barid.api.rest;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.barid.api.web.Reply;
import dev.barid.api.web.Uploads;
import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.ingress.file.HiddenRows;
import dev.barid.ingress.file.ImportReport;
import dev.barid.ingress.file.ImportSource;
import dev.barid.ingress.file.RowError;
import dev.barid.ingress.file.SpooledUpload;
import dev.barid.ingress.file.audience.NotificationImporter;
import dev.barid.ingress.file.consent.ConsentImporter;
import dev.barid.ingress.file.shipment.ShipmentImporter;
import dev.barid.ingress.file.user.UserImporter;
import dev.barid.notification.status.NotificationStatusService;
import dev.barid.notification.status.NotificationView;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PostMapping;

/** Takes as an upload the same kinds of file that the drop folders take. */
@Controller
class ImportController {
    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record Imported(
            int accepted,
            int rejected,
            @Nullable Integer hiddenRows,
            List<RowError> errors,
            @Nullable UUID notificationId,
            NotificationView.@Nullable State state) {}

    private record SendOptions(String type, String fileName, HiddenRows hiddenRows) {}

    private interface RowImporter {
        void read(Tenant tenant, ImportSource source, ImportReport report) throws IOException;
    }

    private final Uploads uploads;
    private final Catalog catalog;
    private final UserImporter users;
    private final ConsentImporter consents;
    private final ShipmentImporter shipments;
    private final NotificationImporter notifications;
    private final NotificationStatusService statuses;

    ImportController(
            Uploads uploads,
            Catalog catalog,
            UserImporter users,
            ConsentImporter consents,
            ShipmentImporter shipments,
            NotificationImporter notifications,
            NotificationStatusService statuses) {
        this.uploads = uploads;
        this.catalog = catalog;
        this.users = users;
        this.consents = consents;
        this.shipments = shipments;
        this.notifications = notifications;
        this.statuses = statuses;
    }

    @PostMapping(Uploads.IMPORTS + "{kind}")
    Reply upload(ApiRequest request) {
        return switch (request.pathVariable("kind")) {
            case "users" ->
                importRows(
                        request, ApiScope.USERS, (tenant, file, report) -> users.read(tenant, file, () -> {}, report));
            case "consents" ->
                importRows(
                        request,
                        ApiScope.USERS,
                        (tenant, file, report) -> consents.read(tenant, file, () -> {}, report));
            case "shipments" -> importShipments(request, TrafficClass.LIVE);
            case "backfill" -> importShipments(request, TrafficClass.BACKFILL);
            case "notifications" -> importNotifications(request);
            default -> throw Problem.notFound("kind of import");
        };
    }

    private Reply importShipments(ApiRequest request, TrafficClass trafficClass) {
        return importRows(
                request,
                ApiScope.SHIPMENTS,
                (tenant, file, report) -> shipments.read(tenant, trafficClass, file, () -> {}, report));
    }

    private Reply importRows(ApiRequest request, ApiScope scope, RowImporter importer) {
        Tenant tenant = request.tenant(scope);
        // Every other parameter is refused, so that a call that was meant as a dry run changes nothing.
        HiddenRows hiddenRows = Problem.readOrThrow(request.query(), HiddenRows::read);
        return uploads.read(request.http(), upload -> {
            var errors = new ArrayList<RowError>();
            ImportReport report = Uploads.reportInto(errors);
            try (var spool = new SpooledUpload(upload)) {
                importer.read(tenant, spool.spool().withHiddenRows(hiddenRows), report);
            }
            return Reply.json(
                    200, new Imported(report.accepted(), report.rejected(), hiddenRows.count(), errors, null, null));
        });
    }

    /** The key needs the scopes for uploading an audience and for sending to it. */
    private Reply importNotifications(ApiRequest request) {
        Caller caller = request.caller();
        caller.require(ApiScope.CAMPAIGNS);
        SendOptions options = Problem.readOrThrow(
                request.query(),
                fields -> new SendOptions(
                        fields.at("notification_type").text(),
                        fields.at("file_name").orElse("upload", Parsers::externalId),
                        HiddenRows.read(fields)));
        NotificationType type = catalog.type(options.type())
                .filter(known -> caller.tenant().maySend(known.name()))
                .orElseThrow(() -> Problem.invalid(
                        List.of(new Fault("notification_type", "is not a type that this tenant sends"))));
        caller.requireToSend(type.rules().trafficClass());
        return uploads.read(
                request.http(),
                upload -> send(caller.tenant(), type, options.fileName(), upload.withHiddenRows(options.hiddenRows())));
    }

    private Reply send(Tenant tenant, NotificationType type, String fileName, ImportSource upload) throws IOException {
        var errors = new ArrayList<RowError>();
        ImportReport report = Uploads.reportInto(errors);
        Optional<UUID> id;
        try {
            id = notifications.read(
                    tenant, type, "import-" + UUID.randomUUID(), fileName, false, upload, () -> {}, report);
        } catch (NotificationImporter.ConcurrentImport e) {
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
