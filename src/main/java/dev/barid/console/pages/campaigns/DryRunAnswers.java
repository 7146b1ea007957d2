package dev.barid.console.pages.campaigns;

import dev.barid.api.web.LongCallBulkhead;
import dev.barid.catalog.Caller;
import dev.barid.catalog.template.ParamSpecs;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.Tab;
import dev.barid.infra.input.Parsers;
import dev.barid.notification.preview.CampaignSamples;
import dev.barid.notification.preview.DryRun;
import dev.barid.notification.preview.DryRunService;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;
import tools.jackson.databind.node.ObjectNode;

/** Answers the button "Preview" of a new campaign and of a file that waits for approval. */
@Component
class DryRunAnswers {
    private final DryRunService dryRuns;
    private final MessagePreviews previews;
    private final AudiencePages audiences;
    private final LongCallBulkhead longCalls;

    DryRunAnswers(
            DryRunService dryRuns, MessagePreviews previews, AudiencePages audiences, LongCallBulkhead longCalls) {
        this.dryRuns = dryRuns;
        this.previews = previews;
        this.audiences = audiences;
        this.longCalls = longCalls;
    }

    /**
     * @param pinned the messages of a stored campaign, which a later edit of its templates does not change
     * @param send the path of the button that follows, whose label begins with {@code verb}
     */
    ServerResponse of(
            ConsoleRequest request,
            Caller caller,
            ObjectNode notification,
            ParamSpecs params,
            @Nullable List<CampaignSamples.Message> pinned,
            String send,
            String verb) {
        DryRun run = longCalls.run(() -> dryRuns.of(caller, notification));
        UUID audience = Parsers.id(notification.path("audience_id").asString());
        List<CampaignSamples.Message> messages = pinned != null
                ? pinned
                : run.sample().entrySet().stream()
                        .map(sample -> new CampaignSamples.Message(null, sample.getKey(), sample.getValue()))
                        .toList();
        var summary = new DryRunSummary(
                run,
                caller.tenant().timeZone(),
                notification,
                messages.stream().map(message -> previews.of(request, message)).toList(),
                audiences.summaryOf(caller.tenant().name(), audience, params).orElse(null),
                send,
                verb);
        return request.page(Tab.CAMPAIGNS, "Preview", "dry-run", summary);
    }
}
