package dev.barid.console.pages.campaigns;

import dev.barid.campaign.CampaignControl;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.TemplateSet;
import dev.barid.catalog.template.ParamSpecs;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.infra.Json;
import dev.barid.infra.input.Problem;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationLabelStore;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.notification.preview.CampaignSamples;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;
import tools.jackson.databind.node.ObjectNode;

/** Tests, approves, reschedules, pauses, resumes and cancels a stored campaign. */
@Component
class CampaignActions implements ConsolePage {
    private static final String PATH = "/campaigns/{id}/";

    private final CampaignFinder finder;
    private final ScheduleForm scheduleForm;
    private final CampaignControl control;
    private final DryRunAnswers dryRuns;
    private final TestSends tests;
    private final CampaignSamples samples;
    private final TypeSnapshotStore snapshots;
    private final NotificationLabelStore labels;
    private final Catalog catalog;

    CampaignActions(
            CampaignFinder finder,
            ScheduleForm scheduleForm,
            CampaignControl control,
            DryRunAnswers dryRuns,
            TestSends tests,
            CampaignSamples samples,
            TypeSnapshotStore snapshots,
            NotificationLabelStore labels,
            Catalog catalog) {
        this.finder = finder;
        this.scheduleForm = scheduleForm;
        this.control = control;
        this.dryRuns = dryRuns;
        this.tests = tests;
        this.samples = samples;
        this.snapshots = snapshots;
        this.labels = labels;
        this.catalog = catalog;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.post(PATH + "dry-run", FormFaults.of(this::dryRun));
        routes.post(PATH + "test", FormFaults.of(this::test));
        routes.post(
                PATH + "approve",
                FormFaults.of(request -> change(request, "approve", "Approved.", (caller, id) -> {
                    control.approve(caller, id, scheduleForm.read(request, caller.tenant()));
                    labels.setAuthor(id, request.user());
                })));
        routes.post(
                PATH + "reschedule",
                FormFaults.of(request -> change(
                        request,
                        "reschedule",
                        "The new time is set.",
                        (caller, id) -> control.reschedule(caller, id, scheduleForm.read(request, caller.tenant())))));
        routes.post(
                PATH + "pause",
                request -> change(request, "pause", "Paused. What waits still expires.", control::pause));
        routes.post(PATH + "resume", request -> change(request, "resume", "Resumed.", control::resume));
        routes.post(
                PATH + "cancel",
                request ->
                        change(request, "cancel", "Cancelled. What was not yet sent never will be.", control::cancel));
    }

    private ServerResponse dryRun(ConsoleRequest request) {
        CampaignRow row = finder.find(request);
        if (!row.held()) {
            throw Problem.wrongState("This campaign no longer waits for approval.");
        }
        ObjectNode notification = scheduleForm
                .read(request, row.sender())
                .put("notification_type", row.view().notificationType())
                .put("template_version", row.view().templateVersion())
                .put("audience_id", String.valueOf(row.campaign().audienceId()));
        NotificationHeader header = row.summary().header();
        return dryRuns.of(
                request,
                request.operator().asCallerOf(row.sender()),
                notification,
                snapshots.of(header).params(),
                samples.render(header, samples.valuesOf(header, row.campaign().audienceId())),
                row.path() + "/approve",
                "Approve");
    }

    private ServerResponse test(ConsoleRequest request) {
        CampaignRow row = finder.find(request);
        Caller caller = request.operator().asCallerOf(row.sender());
        NotificationHeader header = row.summary().header();
        caller.requireToSend(header.trafficClass());
        int version = row.view().templateVersion();
        TemplateSet pinned = snapshots.of(header).templates();
        if (catalog.type(row.view().notificationType())
                .filter(type -> type.versions().containsKey(version))
                .filter(type -> Json.text(type.snapshot(version, row.sender()).templates())
                        .equals(Json.text(pinned)))
                .isEmpty()) {
            throw Problem.wrongState(
                    "The template has been edited since this campaign was made, so a test would not show its message.");
        }
        CampaignSamples.Values values = samples.valuesOf(header, row.campaign().audienceId());
        ParamSpecs specs = snapshots.of(header).params();
        if (!specs.missingFrom(specs.defaults().overriddenBy(values.params())).isEmpty()) {
            throw Problem.wrongState(
                    "No recipient's values are at hand for this campaign, so there is nothing to test with.");
        }
        ObjectNode notification = request.fields()
                .put("notification_type", row.view().notificationType())
                .put("template_version", version);
        return tests.send(request, caller, notification, Optional.of(values));
    }

    private ServerResponse change(ConsoleRequest request, String verb, String notice, BiConsumer<Caller, UUID> change) {
        CampaignRow row = finder.find(request);
        change.accept(request.operator().asCallerOf(row.sender()), row.id());
        request.audit(
                verb + " campaign",
                row.id() + " of " + row.tenant() + ", " + row.view().notificationType());
        return request.redirect("/campaigns/" + row.id(), notice);
    }
}
