package dev.barid.api.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.barid.api.web.Reply;
import dev.barid.api.web.Uploads;
import dev.barid.audience.Audience;
import dev.barid.campaign.CampaignService;
import dev.barid.catalog.ApiScope;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.JsonBody;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.ingress.file.HiddenRows;
import dev.barid.ingress.file.ImportReport;
import dev.barid.ingress.file.ImportSource;
import dev.barid.ingress.file.RowError;
import dev.barid.ingress.file.audience.AudienceImporter;
import dev.barid.notification.preview.DryRun;
import dev.barid.notification.preview.DryRunService;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import tools.jackson.databind.node.ObjectNode;

/** Uploads, shows and deletes audiences. An upload with {@code dry_run} keeps nothing, and can forecast a send. */
@Controller
class AudienceController {
    private record Imported(
            @Nullable UUID audienceId,
            int accepted,
            int rejected,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Integer hiddenRows,

            int withoutTimeZone,
            List<String> columns,
            List<RowError> errors,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            DryRun dryRun) {}

    private record Options(boolean dryRun, HiddenRows hiddenRows) {}

    private record View(UUID audienceId, Instant createdAt, int size, int withoutTimeZone, List<String> columns) {}

    private final AudienceImporter audienceImporter;
    private final CampaignService campaigns;
    private final DryRunService dryRuns;
    private final Uploads uploads;

    AudienceController(
            AudienceImporter audienceImporter, CampaignService campaigns, DryRunService dryRuns, Uploads uploads) {
        this.audienceImporter = audienceImporter;
        this.campaigns = campaigns;
        this.dryRuns = dryRuns;
        this.uploads = uploads;
    }

    @PostMapping(Uploads.AUDIENCES)
    Reply upload(ApiRequest request) {
        request.caller().require(ApiScope.CAMPAIGNS);
        return uploads.read(request.http(), source -> read(request, source));
    }

    private Reply read(ApiRequest request, ImportSource source) throws IOException {
        ObjectNode query = (ObjectNode) request.query();
        Optional<ObjectNode> notification = takeNotification(query);
        Options options = Problem.readOrThrow(
                query,
                fields -> new Options(
                        fields.nonEmptyAt("dry_run").orElse(false, Parsers::bool), HiddenRows.read(fields)));
        boolean dryRun = options.dryRun();
        if (notification.isPresent() && !dryRun) {
            throw Problem.invalid(List.of(new Fault("notification_type", "needs dry_run=true")));
        }
        var errors = new ArrayList<RowError>();
        ImportReport report = Uploads.reportInto(errors);
        return audienceImporter.read(
                request.caller().tenant(), source.withHiddenRows(options.hiddenRows()), report, (draft, keep) -> {
                    if (!dryRun) {
                        keep.run();
                    }
                    return Reply.json(
                            dryRun ? 200 : 201,
                            new Imported(
                                    dryRun ? null : draft.id(),
                                    report.accepted(),
                                    report.rejected(),
                                    options.hiddenRows().count(),
                                    draft.withoutZone(),
                                    draft.columns(),
                                    errors,
                                    notification
                                            .filter(any -> draft.size() > 0)
                                            .map(body -> dryRuns.of(request.caller(), body, draft))
                                            .orElse(null)));
                });
    }

    /** Removes from the query the fields of the notification that a dry run forecasts, and returns them as a body. */
    private static Optional<ObjectNode> takeNotification(ObjectNode query) {
        if (!query.has("notification_type")) {
            return Optional.empty();
        }
        ObjectNode body = query.deepCopy().without(List.of("dry_run", HiddenRows.FIELD));
        query.retain("dry_run", HiddenRows.FIELD);
        if (body.hasNonNull("template_params")) {
            body.set(
                    "template_params",
                    JsonBody.parseObject(body.path("template_params").asString().getBytes(UTF_8)));
        }
        return Optional.of(body);
    }

    @GetMapping(Uploads.AUDIENCES + "/{id}")
    Reply show(ApiRequest request) {
        Audience audience = campaigns.audience(request.tenant(ApiScope.READ), request.idOf("audience"));
        return Reply.json(
                200,
                new View(
                        audience.id(),
                        audience.createdAt(),
                        audience.size(),
                        audience.withoutZone(),
                        audience.columns()));
    }

    @DeleteMapping(Uploads.AUDIENCES + "/{id}")
    Reply discard(ApiRequest request) {
        campaigns.discardAudience(request.tenant(ApiScope.CAMPAIGNS), request.idOf("audience"));
        return Reply.NO_CONTENT;
    }
}
