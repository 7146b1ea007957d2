package dev.barid.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.barid.catalog.Scope;
import dev.barid.imports.Audiences;
import dev.barid.imports.HiddenRows;
import dev.barid.imports.Report;
import dev.barid.imports.RowError;
import dev.barid.imports.Source;
import dev.barid.notification.audience.Audience;
import dev.barid.notification.campaign.Campaigns;
import dev.barid.notification.intake.DryRun;
import dev.barid.notification.intake.DryRuns;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.JsonBody;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.Values;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PostMapping;
import tools.jackson.databind.node.ObjectNode;

/** The calls under {@code /v1/audiences}. An upload goes by Spring MVC, as Camel's HTTP consumer would hold it in memory. */
@Controller
public class AudiencesApi {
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

    private final Audiences audiences;
    private final Campaigns campaigns;
    private final DryRuns dryRuns;
    private final Uploads uploads;

    AudiencesApi(Audiences audiences, Campaigns campaigns, DryRuns dryRuns, Uploads uploads) {
        this.audiences = audiences;
        this.campaigns = campaigns;
        this.dryRuns = dryRuns;
        this.uploads = uploads;
    }

    @PostMapping(Uploads.AUDIENCES)
    void upload(HttpServletRequest http, HttpServletResponse response) throws IOException {
        uploads.answer(http, response, request -> {
            request.caller().require(Scope.CAMPAIGNS);
            return source -> read(request, source);
        });
    }

    private Reply read(ApiRequest request, Source source) throws IOException {
        ObjectNode query = (ObjectNode) request.query();
        Optional<ObjectNode> rehearsal = rehearsalOf(query);
        Options options = Problem.unlessValid(
                query,
                fields -> new Options(fields.restriction("dry_run").or(false, Values::bool), HiddenRows.read(fields)));
        boolean dryRun = options.dryRun();
        if (rehearsal.isPresent() && !dryRun) {
            throw Problem.invalid(List.of(new Fault("notification_type", "needs dry_run=true")));
        }
        var errors = new ArrayList<RowError>();
        Report report = Uploads.reportInto(errors);
        return audiences.read(request.caller().tenant(), source.with(options.hiddenRows()), report, (draft, keep) -> {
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
                            rehearsal
                                    .filter(any -> draft.size() > 0)
                                    .map(body -> dryRuns.of(request.caller(), body, draft))
                                    .orElse(null)));
        });
    }

    /** Takes from the query the fields of the notification that a dry run is to try. */
    private static Optional<ObjectNode> rehearsalOf(ObjectNode query) {
        if (!query.has("notification_type")) {
            return Optional.empty();
        }
        ObjectNode body = query.deepCopy().without(List.of("dry_run", HiddenRows.FIELD));
        query.retain("dry_run", HiddenRows.FIELD);
        if (body.hasNonNull("template_params")) {
            body.set(
                    "template_params",
                    JsonBody.object(body.path("template_params").asString().getBytes(UTF_8)));
        }
        return Optional.of(body);
    }

    public Reply show(ApiRequest request) {
        request.caller().require(Scope.READ);
        Audience audience = campaigns.audience(request.caller().tenant(), request.idOf("audience"));
        return Reply.json(
                200,
                new View(
                        audience.id(),
                        audience.createdAt(),
                        audience.size(),
                        audience.withoutZone(),
                        audience.columns()));
    }

    public Reply discard(ApiRequest request) {
        request.caller().require(Scope.CAMPAIGNS);
        campaigns.discardAudience(request.caller().tenant(), request.idOf("audience"));
        return Reply.NO_CONTENT;
    }
}
