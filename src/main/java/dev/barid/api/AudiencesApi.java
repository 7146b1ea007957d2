package dev.barid.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.barid.catalog.Scope;
import dev.barid.imports.Audiences;
import dev.barid.imports.Report;
import dev.barid.imports.RowError;
import dev.barid.imports.Source;
import dev.barid.notification.audience.Audience;
import dev.barid.notification.campaign.Campaigns;
import dev.barid.notification.intake.DryRun;
import dev.barid.notification.intake.DryRuns;
import dev.barid.platform.Home;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.Values;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PostMapping;
import tools.jackson.databind.node.ObjectNode;

/** The calls under {@code /v1/audiences}. An upload goes by Spring MVC, as Camel's HTTP consumer would hold it in memory. */
@Controller
public class AudiencesApi {
    static final String UPLOAD_PATH = "/v1/audiences";

    private static final int ERRORS_SHOWN = 1_000;
    private static final long MAX_BYTES = 16L << 30;

    private record Imported(
            @Nullable UUID audienceId,
            int accepted,
            int rejected,
            int withoutTimeZone,
            List<String> columns,
            List<RowError> errors,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            DryRun dryRun) {}

    private record View(UUID audienceId, Instant createdAt, int size, int withoutTimeZone, List<String> columns) {}

    private final Audiences audiences;
    private final Campaigns campaigns;
    private final DryRuns dryRuns;
    private final LongWork longWork;
    private final Problems problems;
    private final Home home;

    AudiencesApi(
            Audiences audiences,
            Campaigns campaigns,
            DryRuns dryRuns,
            LongWork longWork,
            Problems problems,
            Home home) {
        this.audiences = audiences;
        this.campaigns = campaigns;
        this.dryRuns = dryRuns;
        this.longWork = longWork;
        this.problems = problems;
        this.home = home;
    }

    @PostMapping(UPLOAD_PATH)
    void upload(HttpServletRequest http, HttpServletResponse response) throws IOException {
        InputStream body = BoundedInputStream.builder()
                .setInputStream(http.getInputStream())
                .setMaxCount(MAX_BYTES)
                .setOnMaxCount((most, count) -> {
                    throw new Problem(Problem.Code.TOO_LARGE, "A file may have up to 16 GiB.");
                })
                .setPropagateClose(false)
                .get();
        Reply reply;
        try {
            var request = new ApiRequest(http, Map.of());
            request.caller().require(Scope.CAMPAIGNS);
            reply = longWork.run(() -> read(request, new Source(() -> body, charsetOf(http), home.scratch())));
        } catch (RuntimeException e) {
            reply = problems.replyTo("An upload", e);
        }
        reply.writeTo(response);
    }

    private Reply read(ApiRequest request, Source source) {
        ObjectNode query = (ObjectNode) request.query();
        Optional<ObjectNode> rehearsal = rehearsalOf(query);
        boolean dryRun = Problem.unlessValid(
                query, fields -> fields.restriction("dry_run").or(false, Values::bool));
        if (rehearsal.isPresent() && !dryRun) {
            throw Problem.invalid(List.of(new Fault("notification_type", "needs dry_run=true")));
        }
        var errors = new ArrayList<RowError>();
        var report = new Report(error -> {
            if (errors.size() < ERRORS_SHOWN) {
                errors.add(error);
            }
        });
        try {
            return audiences.read(request.caller().tenant(), source, report, (draft, keep) -> {
                if (!dryRun) {
                    keep.run();
                }
                return Reply.json(
                        dryRun ? 200 : 201,
                        new Imported(
                                dryRun ? null : draft.id(),
                                report.accepted(),
                                report.rejected(),
                                draft.withoutZone(),
                                draft.columns(),
                                errors,
                                rehearsal
                                        .filter(any -> draft.size() > 0)
                                        .map(body -> dryRuns.of(request.caller(), body, draft))
                                        .orElse(null)));
            });
        } catch (IOException e) {
            throw new Problem(Problem.Code.UNREADABLE, "The upload broke off.");
        }
    }

    /** Takes from the query the fields of the notification that a dry run is to try. */
    private static Optional<ObjectNode> rehearsalOf(ObjectNode query) {
        if (!query.has("notification_type")) {
            return Optional.empty();
        }
        ObjectNode body = query.deepCopy().without("dry_run");
        query.retain("dry_run");
        if (body.hasNonNull("template_params")) {
            body.set(
                    "template_params",
                    Requests.jsonObject(body.path("template_params").asString().getBytes(UTF_8)));
        }
        return Optional.of(body);
    }

    private static @Nullable Charset charsetOf(HttpServletRequest http) {
        try {
            MediaType type = MediaType.parseMediaType(
                    requireNonNullElse(http.getHeader("Content-Type"), MediaType.TEXT_PLAIN_VALUE));
            if (type.getType().equals("multipart")) {
                throw new Problem(
                        Problem.Code.UNREADABLE,
                        "Send the file itself as the body, not a form: curl --data-binary @file.");
            }
            return type.getCharset();
        } catch (InvalidMediaTypeException e) {
            throw new Problem(Problem.Code.UNREADABLE, "The Content-Type is malformed, or names an unknown charset.");
        }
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
