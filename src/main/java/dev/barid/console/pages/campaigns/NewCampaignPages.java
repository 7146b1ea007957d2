package dev.barid.console.pages.campaigns;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.barid.api.web.LongCallBulkhead;
import dev.barid.api.web.Uploads;
import dev.barid.audience.Audience;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.view.Formats;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.ingress.file.HiddenRows;
import dev.barid.ingress.file.audience.AudienceImporter;
import dev.barid.notification.intake.NotificationIntake;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.preview.DryRun;
import dev.barid.notification.preview.DryRunService;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;
import tools.jackson.databind.node.ObjectNode;

/** The steps of a new campaign: choose a type, upload a file, see a dry run, and send. */
@Component
class NewCampaignPages implements ConsolePage {
    private static final String PATH = "/campaigns/new/{tenant}/{type}";
    private static final int ERRORS_SHOWN = 200;

    private record TenantTypes(String tenant, List<NotificationType> types) {}

    private final ScheduleForm scheduleForm;
    private final Catalog catalog;
    private final AudienceImporter audienceImporter;
    private final DryRunService dryRuns;
    private final NotificationIntake intake;
    private final NotificationStore notifications;
    private final LongCallBulkhead longCalls;
    private final Uploads uploads;

    NewCampaignPages(
            ScheduleForm scheduleForm,
            Catalog catalog,
            AudienceImporter audienceImporter,
            DryRunService dryRuns,
            NotificationIntake intake,
            NotificationStore notifications,
            LongCallBulkhead longCalls,
            Uploads uploads) {
        this.scheduleForm = scheduleForm;
        this.catalog = catalog;
        this.audienceImporter = audienceImporter;
        this.dryRuns = dryRuns;
        this.intake = intake;
        this.notifications = notifications;
        this.longCalls = longCalls;
        this.uploads = uploads;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/campaigns/new/type", this::chooseType);
        routes.get(PATH, request -> request.page(Tab.CAMPAIGNS, "New campaign", "campaign-new", draftOf(request)));
        routes.post(PATH + "/upload", this::upload);
        routes.post(PATH + "/dry-run", request -> longCalls.run(() -> dryRun(request)));
        routes.post(PATH + "/send", this::send);
    }

    private ServerResponse chooseType(ConsoleRequest request) {
        List<TenantTypes> offers = request.operator().visibleTenants(catalog).stream()
                .filter(tenant -> request.operator().runsCampaignsOf(tenant.name()))
                .map(tenant -> new TenantTypes(tenant.name(), offeredTo(tenant)))
                .toList();
        return request.page(Tab.CAMPAIGNS, "New campaign", "campaign-types", Map.of("offers", offers));
    }

    private List<NotificationType> offeredTo(Tenant tenant) {
        return catalog.typesSentBy(tenant)
                .filter(type -> type.rules().trafficClass() == TrafficClass.BULK)
                .toList();
    }

    private Draft draftOf(ConsoleRequest request) {
        Tenant tenant = catalog.tenant(request.pathVariable("tenant"))
                .filter(request.operator()::sees)
                .orElseThrow(() -> Problem.notFound("tenant"));
        Caller caller = request.operator().asCallerOf(tenant);
        return offeredTo(tenant).stream()
                .filter(type -> type.name().equals(request.pathVariable("type")))
                .findFirst()
                .map(type -> new Draft(caller, type))
                .orElseThrow(() -> Problem.notFound("bulk type"));
    }

    /** The file is the request's body, so it is streamed and never held whole. */
    private ServerResponse upload(ConsoleRequest request) {
        Tenant tenant = draftOf(request).caller().tenant();
        HiddenRows hiddenRows = request.read(HiddenRows::read, HiddenRows.FIELD);
        try {
            var model = uploads.read(request.http(), hiddenRows, upload -> importAudience(request, tenant, upload));
            return request.page(Tab.CAMPAIGNS, "Upload", "campaign-upload", model);
        } catch (Problem problem) {
            if (!HiddenRows.caused(problem)) {
                throw problem;
            }
            String hidden = Formats.count(requireNonNull(hiddenRows.count()), "row", "rows");
            return request.page(Tab.CAMPAIGNS, "Upload", "campaign-hidden-rows", Map.of("hidden", hidden));
        }
    }

    private Map<String, Object> importAudience(ConsoleRequest request, Tenant tenant, Uploads.Upload upload)
            throws IOException {
        Audience audience = audienceImporter.read(tenant, upload.source(), upload.report(), (draft, keep) -> {
            if (draft.size() > 0) {
                keep.run();
                String size = Formats.count(draft.size(), "recipient", "recipients");
                request.audit("upload audience", draft.id() + " of " + tenant.name() + ", " + size);
            }
            return draft;
        });
        return Map.of(
                "audience", audience,
                "accepted", upload.report().accepted(),
                "rejected", upload.report().rejected(),
                "errors", upload.errors().stream().limit(ERRORS_SHOWN).toList(),
                "truncated", upload.errors().size() >= ERRORS_SHOWN,
                "hidden", requireNonNullElse(upload.source().hiddenRows().count(), 0));
    }

    private ServerResponse dryRun(ConsoleRequest request) {
        Draft draft = draftOf(request);
        ObjectNode notification = notificationOf(request, draft);
        boolean later = notification.has("schedule_at") || notification.has("schedule_local");
        DryRun run = dryRuns.of(draft.caller(), notification);
        String send = draft.path() + "/send?templates=" + draft.templatesDigest();
        var summary = new DryRunSummary(run, draft.zone(), draft.type().name(), send, later ? "Schedule" : "Send");
        return request.page(Tab.CAMPAIGNS, "Dry run", "dry-run", summary);
    }

    /** The request id comes from the upload, so however often a form is submitted, one upload is sent once. */
    private ServerResponse send(ConsoleRequest request) {
        Draft draft = draftOf(request);
        ObjectNode notification = notificationOf(request, draft);
        String requestId = "console-" + notification.path("audience_id").asString();
        boolean repeat =
                notifications.findByRequestId(draft.tenant(), requestId).isPresent();
        Optional<String> shown = request.field("templates");
        if (!repeat && shown.isPresent() && !shown.get().equals(draft.templatesDigest())) {
            throw Problem.wrongState(
                    "This type's templates have changed since the dry run, so nothing was sent. Run it again.");
        }
        UUID id;
        try {
            id = intake.accept(draft.caller(), notification.put("request_id", requestId))
                    .notificationId();
        } catch (Problem problem) {
            String sent = "This upload has been sent already. To send it once more, choose the file again.";
            throw problem.code() == Problem.Code.REQUEST_ID_REUSED ? new Problem(problem.code(), sent) : problem;
        }
        if (repeat) {
            return request.redirect(
                    "/campaigns/" + id, "This campaign had been accepted already, and is not sent twice.");
        }
        request.audit(
                "send campaign",
                id + " of " + draft.tenant() + ", " + draft.type().name());
        return request.redirect("/campaigns/" + id, "The campaign is accepted.");
    }

    private ObjectNode notificationOf(ConsoleRequest request, Draft draft) {
        UUID audience = request.field("audience", Parsers::id)
                .orElseThrow(
                        () -> new Problem(Problem.Code.INVALID, "Choose a file with at least one recipient first."));
        ObjectNode notification = scheduleForm
                .read(request, draft.caller().tenant())
                .put("notification_type", draft.type().name())
                .put("audience_id", audience.toString());
        ObjectNode params = notification.putObject("template_params");
        for (Draft.Input input : draft.inputs()) {
            request.field("param." + input.param()).ifPresent(value -> params.put(input.param(), value));
        }
        return notification;
    }
}
