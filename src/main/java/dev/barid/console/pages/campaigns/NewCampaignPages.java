package dev.barid.console.pages.campaigns;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.barid.api.web.Uploads;
import dev.barid.audience.Audience;
import dev.barid.campaign.CampaignService;
import dev.barid.catalog.Tenant;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.view.Formats;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.ingress.file.HiddenRows;
import dev.barid.ingress.file.audience.AudienceImporter;
import dev.barid.notification.intake.NotificationIntake;
import dev.barid.notification.model.NotificationLabelStore;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.preview.CampaignSamples;
import java.util.ArrayList;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;
import tools.jackson.databind.node.ObjectNode;

/** What the form of a new campaign does: upload a file, send a test, show a dry run, and send. */
@Component
class NewCampaignPages implements ConsolePage {
    private final DraftPages drafts;
    private final ScheduleForm scheduleForm;
    private final AudienceImporter audienceImporter;
    private final AudiencePages audiences;
    private final CampaignService campaigns;
    private final CampaignSamples samples;
    private final DryRunAnswers dryRuns;
    private final TestSends tests;
    private final NotificationIntake intake;
    private final NotificationStore notifications;
    private final NotificationLabelStore labels;
    private final Uploads uploads;

    NewCampaignPages(
            DraftPages drafts,
            ScheduleForm scheduleForm,
            AudienceImporter audienceImporter,
            AudiencePages audiences,
            CampaignService campaigns,
            CampaignSamples samples,
            DryRunAnswers dryRuns,
            TestSends tests,
            NotificationIntake intake,
            NotificationStore notifications,
            NotificationLabelStore labels,
            Uploads uploads) {
        this.drafts = drafts;
        this.scheduleForm = scheduleForm;
        this.audienceImporter = audienceImporter;
        this.audiences = audiences;
        this.campaigns = campaigns;
        this.samples = samples;
        this.dryRuns = dryRuns;
        this.tests = tests;
        this.intake = intake;
        this.notifications = notifications;
        this.labels = labels;
        this.uploads = uploads;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.post(DraftPages.PATH + "/upload", this::upload);
        routes.post(DraftPages.PATH + "/test", FormFaults.of(this::test));
        routes.post(DraftPages.PATH + "/dry-run", FormFaults.of(this::dryRun));
        routes.post(DraftPages.PATH + "/send", FormFaults.of(this::send));
    }

    /** The file is the request's body, so it is streamed and never held whole. */
    private ServerResponse upload(ConsoleRequest request) {
        Draft draft = drafts.draftOf(request);
        Tenant tenant = draft.caller().tenant();
        HiddenRows hiddenRows = request.read(HiddenRows::read, HiddenRows.FIELD);
        var purpose = AudienceImporter.Purpose.of(
                request.field("file", Parsers::externalId).orElse(null), tenant, draft.type());
        try {
            Audience audience = uploads.read(
                    request.http(),
                    hiddenRows,
                    upload -> audienceImporter.read(tenant, upload.source(), purpose, upload.report(), (read, keep) -> {
                        // Even an empty audience is kept, as the download of its refused rows needs it.
                        keep.run();
                        return read;
                    }));
            String size = Formats.count(audience.size(), "recipient", "recipients");
            request.audit("upload audience", audience.id() + " of " + tenant.name() + ", " + size);
            var model = Map.of(
                    "imported",
                            audiences
                                    .summaryOf(
                                            tenant.name(),
                                            audience.id(),
                                            draft.type().params())
                                    .orElseThrow(),
                    "hidden", requireNonNullElse(hiddenRows.count(), 0));
            return request.page(Tab.CAMPAIGNS, "Upload", "campaign-upload", model);
        } catch (Problem problem) {
            if (!HiddenRows.caused(problem)) {
                throw refusalOf(problem);
            }
            String hidden = Formats.count(requireNonNull(hiddenRows.count()), "row", "rows");
            return request.page(Tab.CAMPAIGNS, "Upload", "campaign-hidden-rows", Map.of("hidden", hidden));
        }
    }

    /** The faults of a whole file are whole sentences, and name no field of the form. */
    private static Problem refusalOf(Problem problem) {
        String why = problem.faults().isEmpty()
                ? requireNonNull(problem.getMessage())
                : problem.faults().stream().map(Fault::reason).collect(joining(" "));
        return new Problem(problem.code(), why.replace("name its charset", "choose its character set above"));
    }

    private ServerResponse test(ConsoleRequest request) {
        Draft draft = drafts.draftOf(request);
        ObjectNode notification = draft.notificationOf(request);
        Set<String> shared = Set.copyOf(notification.path("template_params").propertyNames());
        Optional<CampaignSamples.Values> own = audienceOf(request, draft)
                .map(id -> campaigns.audience(draft.caller().tenant(), id))
                .flatMap(audience -> samples.firstOf(draft.tenant(), draft.snapshot(), shared, audience));
        return tests.send(request, draft.caller(), notification, own);
    }

    private ServerResponse dryRun(ConsoleRequest request) {
        Draft draft = drafts.draftOf(request);
        ObjectNode notification = campaignOf(request, draft);
        boolean later = notification.has("schedule_at") || notification.has("schedule_local");
        String send = draft.path() + "/send?templates=" + draft.templatesDigest();
        return dryRuns.of(
                request, draft.caller(), notification, draft.type().params(), null, send, later ? "Schedule" : "Send");
    }

    /** The request id comes from the form and its audience, so however often a form is submitted, it is sent once. */
    private ServerResponse send(ConsoleRequest request) {
        Draft draft = drafts.draftOf(request);
        ObjectNode notification = campaignOf(request, draft);
        String requestId = "console-" + notification.path("audience_id").asString()
                + request.field("form", Parsers::id).map(form -> "-" + form).orElse("");
        boolean repeat =
                notifications.findByRequestId(draft.tenant(), requestId).isPresent();
        Optional<String> shown = request.field("templates");
        if (!repeat && shown.isPresent() && !shown.get().equals(draft.templatesDigest())) {
            throw Problem.wrongState(
                    "This type's templates have changed since the preview, so nothing was sent. Preview it again.");
        }
        UUID id;
        try {
            id = intake.accept(draft.caller(), notification.put("request_id", requestId))
                    .notificationId();
        } catch (Problem problem) {
            String sent = "This campaign has been sent already. To send it once more, open it and choose Duplicate.";
            throw problem.code() == Problem.Code.REQUEST_ID_REUSED ? new Problem(problem.code(), sent) : problem;
        }
        labels.setAuthor(id, request.user());
        if (repeat) {
            return request.redirect(
                    "/campaigns/" + id, "This campaign had been created already, and is not sent twice.");
        }
        request.audit(
                "send campaign",
                id + " of " + draft.tenant() + ", " + draft.type().name());
        return request.redirect("/campaigns/" + id, "The campaign is created.");
    }

    /** A saved audience, or else the uploaded file's. */
    private Optional<UUID> audienceOf(ConsoleRequest request, Draft draft) {
        Optional<UUID> chosen = request.field("saved", Parsers::id).or(() -> request.field("audience", Parsers::id));
        chosen.ifPresent(id -> campaigns.requireToUse(draft.caller(), id));
        return chosen;
    }

    private ObjectNode campaignOf(ConsoleRequest request, Draft draft) {
        Optional<String> name = request.field("campaign_name", Parsers::externalId);
        Optional<UUID> audience = audienceOf(request, draft);
        var missing = new ArrayList<Fault>();
        if (name.isEmpty()) {
            missing.add(new Fault("campaign_name", "is needed"));
        }
        if (audience.isEmpty()) {
            missing.add(new Fault("audience", "is needed, with at least one recipient"));
        }
        if (!missing.isEmpty()) {
            throw Problem.invalid(missing);
        }
        return draft.notificationOf(request)
                .put("name", name.orElseThrow().strip())
                .put("audience_id", audience.orElseThrow().toString())
                .setAll(scheduleForm.read(request, draft.caller().tenant()));
    }
}
