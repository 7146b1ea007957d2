package dev.barid.console.pages.campaigns;

import static java.util.Objects.requireNonNull;

import dev.barid.api.web.LongCallBulkhead;
import dev.barid.api.web.Uploads;
import dev.barid.audience.Audience;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.template.ParamSpec;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.view.Formats;
import dev.barid.infra.Home;
import dev.barid.infra.Json;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.ingress.file.HiddenRows;
import dev.barid.ingress.file.ImportReport;
import dev.barid.ingress.file.ImportSource;
import dev.barid.ingress.file.RowError;
import dev.barid.ingress.file.audience.AudienceImporter;
import dev.barid.notification.intake.NotificationIntake;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.preview.DryRunService;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;
import tools.jackson.databind.node.ObjectNode;

/** The steps of a new campaign: choose a type, upload a file, see a dry run, and send. */
@Component
class NewCampaignPages implements ConsolePage {
    private static final String PATH = "/campaigns/new/{tenant}/{type}";
    private static final int ERRORS_SHOWN = 200;

    private record TenantTypes(String tenant, List<NotificationType> types) {}

    private record Input(String param, boolean secret, boolean optional) {}

    private record Upload(
            Audience audience,
            int accepted,
            int rejected,
            List<RowError> errors,
            boolean truncated,
            @Nullable Integer hidden) {}

    private record Draft(Caller caller, NotificationType type) {
        Tenant tenant() {
            return caller.tenant();
        }

        /** Changes when a reload changes what the messages would say. */
        String templatesDigest() {
            return DigestUtils.sha256Hex(Json.bytes(
                    type.snapshot(type.versions().lastKey(), tenant()).templates()));
        }

        String path() {
            return "/console/campaigns/new/" + tenant().name() + "/" + type.name();
        }
    }

    private final CampaignAccess access;
    private final ScheduleForm scheduleForm;
    private final Catalog catalog;
    private final AudienceImporter audienceImporter;
    private final DryRunService dryRuns;
    private final NotificationIntake intake;
    private final NotificationStore notifications;
    private final LongCallBulkhead longCalls;
    private final Home home;

    NewCampaignPages(
            CampaignAccess access,
            ScheduleForm scheduleForm,
            Catalog catalog,
            AudienceImporter audienceImporter,
            DryRunService dryRuns,
            NotificationIntake intake,
            NotificationStore notifications,
            LongCallBulkhead longCalls,
            Home home) {
        this.access = access;
        this.scheduleForm = scheduleForm;
        this.catalog = catalog;
        this.audienceImporter = audienceImporter;
        this.dryRuns = dryRuns;
        this.intake = intake;
        this.notifications = notifications;
        this.longCalls = longCalls;
        this.home = home;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/campaigns/new/type", this::chooseType);
        routes.get(PATH, this::form);
        routes.post(PATH + "/upload", request -> longCalls.run(() -> upload(request)));
        routes.post(PATH + "/dry-run", request -> longCalls.run(() -> dryRun(request)));
        routes.post(PATH + "/send", this::send);
    }

    private ServerResponse chooseType(ConsoleRequest request) {
        List<TenantTypes> offers = access.seenBy(request.operator()).stream()
                .filter(tenant -> request.operator().runsCampaignsOf(tenant.name()))
                .map(tenant -> new TenantTypes(
                        tenant.name(),
                        catalog.types().values().stream()
                                .filter(type -> isOffered(type, tenant))
                                .toList()))
                .toList();
        return request.page(Tab.CAMPAIGNS, "New campaign", "campaign-types", Map.of("offers", offers));
    }

    private static boolean isOffered(NotificationType type, Tenant tenant) {
        return type.rules().trafficClass() == TrafficClass.BULK && tenant.maySend(type.name());
    }

    private Draft draftOf(ConsoleRequest request) {
        Tenant tenant = access.seenBy(request.operator(), request.pathVariable("tenant"))
                .orElseThrow(() -> Problem.notFound("tenant"));
        return new Draft(
                CampaignAccess.callerFor(request.operator(), tenant),
                catalog.type(request.pathVariable("type"))
                        .filter(type -> isOffered(type, tenant))
                        .orElseThrow(() -> Problem.notFound("bulk type")));
    }

    private ServerResponse form(ConsoleRequest request) {
        Draft draft = draftOf(request);
        return request.page(
                Tab.CAMPAIGNS,
                "New campaign",
                "campaign-new",
                Map.of(
                        "path", draft.path(),
                        "tenant", draft.tenant().name(),
                        "zone", draft.tenant().timeZone(),
                        "type", draft.type(),
                        "inputs", inputsOf(draft.type())));
    }

    /** Only text parameters get an input: a list can only come from the file. */
    private static List<Input> inputsOf(NotificationType type) {
        return type.params().byName().entrySet().stream()
                .filter(param -> param.getValue().kind() == ParamSpec.Kind.TEXT)
                .map(param -> new Input(
                        param.getKey(),
                        param.getValue().secret(),
                        param.getValue().defaultValue() != null))
                .toList();
    }

    /** The file is the request's body, so it is streamed and never held whole. */
    private ServerResponse upload(ConsoleRequest request) {
        Tenant tenant = draftOf(request).tenant();
        var errors = new ArrayList<RowError>();
        ImportReport report = Uploads.reportInto(errors, ERRORS_SHOWN);
        HiddenRows hiddenRows = Problem.readOrThrow(request.fields(HiddenRows.FIELD), HiddenRows::read);
        try {
            Audience audience = audienceImporter.read(
                    tenant,
                    new ImportSource(request::body, null, home.scratch(), hiddenRows),
                    report,
                    (draft, keep) -> {
                        if (draft.size() > 0) {
                            keep.run();
                            request.audit(
                                    "upload audience",
                                    draft.id() + " of " + tenant.name() + ", "
                                            + Formats.count(draft.size(), "recipient", "recipients"));
                        }
                        return draft;
                    });
            return request.page(
                    Tab.CAMPAIGNS,
                    "Upload",
                    "campaign-upload",
                    new Upload(
                            audience,
                            report.accepted(),
                            report.rejected(),
                            errors,
                            errors.size() == ERRORS_SHOWN,
                            hiddenRows.count()));
        } catch (Problem problem) {
            if (!HiddenRows.caused(problem)) {
                throw problem;
            }
            return request.page(
                    Tab.CAMPAIGNS,
                    "Upload",
                    "campaign-hidden-rows",
                    Map.of("hidden", Formats.count(requireNonNull(hiddenRows.count()), "row", "rows")));
        } catch (IOException e) {
            throw new Problem(Problem.Code.UNREADABLE, "The upload broke off.");
        }
    }

    private ServerResponse dryRun(ConsoleRequest request) {
        Draft draft = draftOf(request);
        ObjectNode notification = notificationOf(request, draft);
        boolean later = notification.has("schedule_at") || notification.has("schedule_local");
        return request.page(
                Tab.CAMPAIGNS,
                "Dry run",
                "dry-run",
                DryRunSummary.from(
                        dryRuns.of(draft.caller(), notification),
                        draft.tenant(),
                        draft.type().name(),
                        draft.path() + "/send?templates=" + draft.templatesDigest(),
                        later ? "Schedule" : "Send"));
    }

    /** The request id comes from the upload, so however often a form is submitted, one upload is sent once. */
    private ServerResponse send(ConsoleRequest request) {
        Draft draft = draftOf(request);
        ObjectNode notification = notificationOf(request, draft);
        String requestId = "console-" + notification.path("audience_id").asString();
        boolean repeat =
                notifications.findByRequestId(draft.tenant().name(), requestId).isPresent();
        if (!repeat
                && !request.field("templates")
                        .map(draft.templatesDigest()::equals)
                        .orElse(true)) {
            throw new Problem(
                    Problem.Code.WRONG_STATE,
                    "This type's templates have changed since the dry run, so nothing was sent. Run it again.");
        }
        UUID id;
        try {
            id = intake.accept(draft.caller(), notification.put("request_id", requestId))
                    .notificationId();
        } catch (Problem problem) {
            throw problem.code() == Problem.Code.REQUEST_ID_REUSED
                    ? new Problem(
                            problem.code(),
                            "This upload has been sent already. To send it once more, choose the file again.")
                    : problem;
        }
        if (!repeat) {
            request.audit(
                    "send campaign",
                    id + " of " + draft.tenant().name() + ", " + draft.type().name());
        }
        return request.redirect(
                "/campaigns/" + id,
                repeat
                        ? "This campaign had been accepted already, and is not sent twice."
                        : "The campaign is accepted.");
    }

    private ObjectNode notificationOf(ConsoleRequest request, Draft draft) {
        UUID audience = request.field("audience", Parsers::id)
                .orElseThrow(
                        () -> new Problem(Problem.Code.INVALID, "Choose a file with at least one recipient first."));
        ObjectNode notification = scheduleForm
                .read(request, draft.tenant())
                .put("notification_type", draft.type().name())
                .put("audience_id", audience.toString());
        ObjectNode params = notification.putObject("template_params");
        inputsOf(draft.type())
                .forEach(input ->
                        request.field("param." + input.param()).ifPresent(value -> params.put(input.param(), value)));
        return notification;
    }
}
