package dev.barid.api.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.barid.api.web.Reply;
import dev.barid.api.web.Uploads;
import dev.barid.audience.Audience;
import dev.barid.campaign.CampaignService;
import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Caller;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.JsonBody;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.ingress.file.HiddenRows;
import dev.barid.ingress.file.RowError;
import dev.barid.ingress.file.audience.AudienceImporter;
import dev.barid.notification.preview.DryRun;
import dev.barid.notification.preview.DryRunService;
import java.time.Instant;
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
            DryRun dryRun) {
        static Imported of(Uploads.Upload upload, Audience draft, @Nullable UUID id, @Nullable DryRun forecast) {
            return new Imported(
                    id,
                    upload.report().accepted(),
                    upload.report().rejected(),
                    upload.source().hiddenRows().count(),
                    draft.withoutZone(),
                    draft.columns(),
                    upload.errors(),
                    forecast);
        }
    }

    private record Options(boolean dryRun, HiddenRows hiddenRows) {
        static Options read(Field query) {
            return new Options(query.nonEmptyAt("dry_run").orElse(false, Parsers::bool), HiddenRows.read(query));
        }
    }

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
        Caller caller = request.caller();
        caller.require(ApiScope.CAMPAIGNS);
        ObjectNode query = (ObjectNode) request.query();
        Optional<ObjectNode> notification = takeNotification(query);
        Options options = Problem.readOrThrow(query, Options::read);
        if (notification.isPresent() && !options.dryRun()) {
            throw Problem.invalid("notification_type", "needs dry_run=true");
        }
        return uploads.read(
                request.http(),
                options.hiddenRows(),
                upload -> audienceImporter.read(caller.tenant(), upload.source(), upload.report(), (draft, keep) -> {
                    if (!options.dryRun()) {
                        keep.run();
                        return Reply.json(201, Imported.of(upload, draft, draft.id(), null));
                    }
                    DryRun forecast = notification.isPresent() && draft.size() > 0
                            ? dryRuns.of(caller, notification.get(), draft)
                            : null;
                    return Reply.ok(Imported.of(upload, draft, null, forecast));
                }));
    }

    /** Removes from the query the fields of the notification that a dry run forecasts, and returns them as a body. */
    private static Optional<ObjectNode> takeNotification(ObjectNode query) {
        if (!query.has("notification_type")) {
            return Optional.empty();
        }
        ObjectNode body = query.deepCopy().without(List.of("dry_run", HiddenRows.FIELD));
        query.retain("dry_run", HiddenRows.FIELD);
        if (body.hasNonNull("template_params")) {
            byte[] params = body.path("template_params").asString().getBytes(UTF_8);
            body.set("template_params", JsonBody.parseObject(params));
        }
        return Optional.of(body);
    }

    @GetMapping(Uploads.AUDIENCES + "/{id}")
    Reply show(ApiRequest request) {
        Audience found = campaigns.audience(request.tenant(ApiScope.READ), request.idOf("audience"));
        return Reply.ok(new View(found.id(), found.createdAt(), found.size(), found.withoutZone(), found.columns()));
    }

    @DeleteMapping(Uploads.AUDIENCES + "/{id}")
    Reply discard(ApiRequest request) {
        campaigns.discardAudience(request.tenant(ApiScope.CAMPAIGNS), request.idOf("audience"));
        return Reply.NO_CONTENT;
    }
}
