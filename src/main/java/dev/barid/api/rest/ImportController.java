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
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.ingress.file.HiddenRows;
import dev.barid.ingress.file.ImportReport;
import dev.barid.ingress.file.ImportSource;
import dev.barid.ingress.file.RowError;
import dev.barid.ingress.file.SpooledUpload;
import dev.barid.ingress.file.audience.NotificationImporter;
import dev.barid.ingress.file.consent.ConsentImporter;
import dev.barid.ingress.file.drop.DroppedFile;
import dev.barid.ingress.file.drop.RefusedFileStore;
import dev.barid.ingress.file.shipment.ShipmentImporter;
import dev.barid.ingress.file.user.UserImporter;
import dev.barid.notification.status.NotificationStatusService;
import dev.barid.notification.status.NotificationView;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;

/** Takes as an upload the same kinds of file that the drop folders take, and gives back a dropped file that they refused. */
@Controller
class ImportController {
    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record Imported(
            int accepted,
            int rejected,
            @Nullable Integer hiddenRows,
            List<RowError> errors,
            @Nullable UUID notificationId,
            NotificationView.@Nullable State state) {
        static Imported of(Uploads.Upload upload, @Nullable UUID id, NotificationView.@Nullable State state) {
            ImportReport report = upload.report();
            Integer hiddenRows = upload.source().hiddenRows().count();
            return new Imported(report.accepted(), report.rejected(), hiddenRows, upload.errors(), id, state);
        }
    }

    private record SendOptions(String type, String fileName, HiddenRows hiddenRows) {}

    private interface RowImporter {
        void read(Tenant tenant, ImportSource source, Runnable beforeWriting, ImportReport report) throws IOException;
    }

    private final Uploads uploads;
    private final Catalog catalog;
    private final UserImporter users;
    private final ConsentImporter consents;
    private final ShipmentImporter shipments;
    private final NotificationImporter notifications;
    private final NotificationStatusService statuses;
    private final RefusedFileStore refusedFiles;

    ImportController(
            Uploads uploads,
            Catalog catalog,
            UserImporter users,
            ConsentImporter consents,
            ShipmentImporter shipments,
            NotificationImporter notifications,
            NotificationStatusService statuses,
            RefusedFileStore refusedFiles) {
        this.uploads = uploads;
        this.catalog = catalog;
        this.users = users;
        this.consents = consents;
        this.shipments = shipments;
        this.notifications = notifications;
        this.statuses = statuses;
        this.refusedFiles = refusedFiles;
    }

    @PostMapping(Uploads.IMPORTS + "{kind}")
    Reply upload(ApiRequest request) {
        return switch (request.pathVariable("kind")) {
            case "users" -> importRows(request, ApiScope.USERS, users::read);
            case "consents" -> importRows(request, ApiScope.USERS, consents::read);
            case "shipments" -> importRows(request, ApiScope.SHIPMENTS, shipmentsOf(TrafficClass.LIVE));
            case "backfill" -> importRows(request, ApiScope.SHIPMENTS, shipmentsOf(TrafficClass.BACKFILL));
            case "notifications" -> importNotifications(request);
            default -> throw Problem.notFound("kind of import");
        };
    }

    @GetMapping(Uploads.IMPORTS + "refused/{id}")
    void download(ApiRequest request, HttpServletResponse response) throws IOException {
        Caller caller = request.caller();
        UUID id = request.idOf("refused file");
        DroppedFile.Kind kind =
                refusedFiles.kindOf(caller.tenant().name(), id).orElseThrow(() -> Problem.notFound("refused file"));
        caller.require(
                switch (kind) {
                    case USERS, CONSENTS -> ApiScope.USERS;
                    case SHIPMENTS, BACKFILL -> ApiScope.SHIPMENTS;
                    case NOTIFICATIONS, CAMPAIGNS -> ApiScope.CAMPAIGNS;
                });
        response.setContentType(MediaType.APPLICATION_OCTET_STREAM_VALUE);
        refusedFiles.copyTo(id, response.getOutputStream());
    }

    private RowImporter shipmentsOf(TrafficClass trafficClass) {
        return (tenant, file, beforeWriting, report) ->
                shipments.read(tenant, trafficClass, file, beforeWriting, report);
    }

    private Reply importRows(ApiRequest request, ApiScope scope, RowImporter importer) {
        Tenant tenant = request.tenant(scope);
        // Every other parameter is refused, so that a call that was meant as a dry run changes nothing.
        HiddenRows hiddenRows = request.readQuery(HiddenRows::read);
        return uploads.read(request.http(), hiddenRows, upload -> {
            try (var spool = new SpooledUpload(upload.source())) {
                importer.read(tenant, spool.spool().withHiddenRows(hiddenRows), () -> {}, upload.report());
            }
            return Reply.ok(Imported.of(upload, null, null));
        });
    }

    /** The key needs the scopes for uploading an audience and for sending to it. */
    private Reply importNotifications(ApiRequest request) {
        Caller caller = request.caller();
        caller.require(ApiScope.CAMPAIGNS);
        SendOptions options = request.readQuery(fields -> new SendOptions(
                fields.at("notification_type").text(),
                fields.at("file_name").orElse("upload", Parsers::externalId),
                HiddenRows.read(fields)));
        NotificationType type = catalog.typeSentBy(caller.tenant(), options.type())
                .orElseThrow(() -> Problem.invalid("notification_type", "is not a type that this tenant sends"));
        caller.requireToSend(type.rules().trafficClass());
        return uploads.read(
                request.http(),
                options.hiddenRows(),
                upload -> send(caller.tenant(), type, options.fileName(), upload));
    }

    private Reply send(Tenant tenant, NotificationType type, String fileName, Uploads.Upload upload)
            throws IOException {
        String requestId = "import-" + UUID.randomUUID();
        Optional<UUID> id;
        try {
            id = notifications.read(
                    tenant, type, requestId, fileName, false, upload.source(), () -> {}, upload.report());
        } catch (NotificationImporter.ConcurrentImport e) {
            throw Problem.tooManyRequests("Another file of this type was accepted meanwhile. Send this one again.");
        }
        Optional<NotificationView> sent = id.flatMap(made -> statuses.notification(tenant, made));
        return Reply.ok(Imported.of(
                upload, id.orElse(null), sent.map(NotificationView::state).orElse(null)));
    }
}
