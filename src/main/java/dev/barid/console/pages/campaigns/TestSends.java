package dev.barid.console.pages.campaigns;

import static java.util.stream.Collectors.joining;

import dev.barid.catalog.Caller;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.view.Masking;
import dev.barid.console.view.OutcomeSummary;
import dev.barid.console.view.ReasonTexts;
import dev.barid.infra.Json;
import dev.barid.infra.input.Problem;
import dev.barid.notification.intake.NotificationIntake;
import dev.barid.notification.model.NotificationLabelStore;
import dev.barid.notification.preview.CampaignSamples;
import dev.barid.notification.preview.DryRun;
import dev.barid.notification.preview.DryRunService;
import dev.barid.notification.status.NotificationStatusService;
import dev.barid.notification.status.NotificationView;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;
import tools.jackson.databind.node.ObjectNode;

/** Sends a campaign's message to one person. It is an ordinary notification, so consent and limits hold for it. */
@Component
class TestSends implements ConsolePage {
    static final String FIELD = "test_to";

    private static final String REQUEST_PREFIX = "console-test-";
    private static final Pattern PHONE = Pattern.compile("[+(]?\\d[-()./ \\d]{5,}");

    private final CampaignFinder finder;
    private final DryRunService dryRuns;
    private final NotificationIntake intake;
    private final NotificationLabelStore labels;
    private final NotificationStatusService statuses;
    private final FailurePages failures;

    TestSends(
            CampaignFinder finder,
            DryRunService dryRuns,
            NotificationIntake intake,
            NotificationLabelStore labels,
            NotificationStatusService statuses,
            FailurePages failures) {
        this.finder = finder;
        this.dryRuns = dryRuns;
        this.intake = intake;
        this.labels = labels;
        this.statuses = statuses;
        this.failures = failures;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/campaigns/tests/{id}", this::show);
    }

    /** @param notification with its type and its shared values */
    ServerResponse send(
            ConsoleRequest request, Caller caller, ObjectNode notification, Optional<CampaignSamples.Values> own) {
        String to = request.field(FIELD)
                .orElseThrow(() -> Problem.invalid(FIELD, "is needed"))
                .strip();
        String kind = to.contains("@") ? "email" : PHONE.matcher(to).matches() ? "phone" : "user_id";
        ObjectNode recipient = notification.putArray("recipients").addObject().put(kind, to);
        own.ifPresent(values -> recipient
                .put("locale", values.recipient().locale())
                .set("params", Json.MAPPER.valueToTree(values.params().values())));
        DryRun forecast = dryRuns.of(caller, notification);
        if (forecast.wouldSend().isEmpty()) {
            String why =
                    forecast.suppressed().keySet().stream().map(ReasonTexts::of).collect(joining(" "));
            throw Problem.invalid(FIELD, "gets no test. " + why);
        }
        UUID id = intake.accept(caller, notification.put("request_id", REQUEST_PREFIX + UUID.randomUUID()))
                .notificationId();
        labels.setAuthor(id, request.user());
        request.audit(
                "send test",
                id + " of " + caller.tenant().name() + ", "
                        + notification.path("notification_type").asString());
        var model = Map.of("id", id, "to", Masking.address(to), "deferred", forecast.deferred() > 0);
        return request.page(Tab.CAMPAIGNS, "Test", "campaign-test-sent", model);
    }

    private ServerResponse show(ConsoleRequest request) {
        UUID id = request.pathId("test");
        NotificationView view = statuses.notification(finder.senderOf(request.operator(), id), id)
                .filter(found -> found.requestId() != null && found.requestId().startsWith(REQUEST_PREFIX))
                .orElseThrow(() -> Problem.notFound("test"));
        var model = Map.of("view", view, "outcome", OutcomeSummary.from(view), "failures", failures.of(view));
        return request.page(Tab.CAMPAIGNS, "Test", "campaign-test", model);
    }
}
