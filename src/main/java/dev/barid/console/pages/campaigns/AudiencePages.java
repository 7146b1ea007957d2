package dev.barid.console.pages.campaigns;

import static java.util.Objects.requireNonNullElse;

import dev.barid.api.auth.Operator;
import dev.barid.audience.Audience;
import dev.barid.audience.SavedAudienceStore;
import dev.barid.campaign.CampaignService;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.template.ParamSpecs;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.view.CsvDownloads;
import dev.barid.infra.Ids;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.ingress.file.RowError;
import dev.barid.ingress.file.audience.ImportResult;
import dev.barid.ingress.file.audience.ImportResultStore;
import dev.barid.retention.RetentionSettings;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;

/** Lists, saves and deletes audiences, and gives the faults of their files as a download. */
@Component
class AudiencePages implements ConsolePage {
    private static final String PATH = "/campaigns/audiences/{tenant}/{id}";
    private static final String LIST = "/campaigns/audiences/saved";
    private static final int FAULTS_SHOWN = 50;

    /** @param keptUntil the earliest time at which retention may remove it */
    record SavedRow(SavedAudienceStore.Saved saved, String path, Instant keptUntil, boolean mayUse) {}

    record RefusedRow(ImportResult result, Instant at, String path, boolean mayDismiss) {}

    private final CampaignFinder finder;
    private final SavedAudienceStore saved;
    private final ImportResultStore imports;
    private final CampaignService campaigns;
    private final CsvDownloads downloads;
    private final RetentionSettings retention;

    AudiencePages(
            CampaignFinder finder,
            SavedAudienceStore saved,
            ImportResultStore imports,
            CampaignService campaigns,
            CsvDownloads downloads,
            RetentionSettings retention) {
        this.finder = finder;
        this.saved = saved;
        this.imports = imports;
        this.campaigns = campaigns;
        this.downloads = downloads;
        this.retention = retention;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get(LIST, this::list);
        routes.get(PATH + "/faults.csv", this::download);
        routes.post(PATH + "/save", this::save);
        routes.post(PATH + "/delete", request -> discard(request, "delete audience", LIST, "The audience is deleted."));
        routes.post(PATH + "/dismiss", request -> discard(request, "dismiss refused file", "/campaigns", "Dismissed."));
    }

    /** Empty for an audience that came from no file, or has gone. */
    Optional<ImportSummary> summaryOf(String tenant, @Nullable UUID audienceId, ParamSpecs params) {
        return Optional.ofNullable(audienceId)
                .flatMap(id -> imports.find(tenant, id))
                .map(result -> {
                    List<RowError> faults = imports.faults(result.audienceId(), 0);
                    return new ImportSummary(
                            result,
                            result.unusedBy(params),
                            faults.stream().limit(FAULTS_SHOWN).toList(),
                            faults.size() > FAULTS_SHOWN,
                            saved.nameOf(result.audienceId()).orElse(null));
                });
    }

    List<RefusedRow> refusedFiles(Operator operator, int limit) {
        return imports.refused(finder.tenantsOf(operator), limit).stream()
                .map(result -> new RefusedRow(
                        result,
                        Ids.timeOf(result.audienceId()),
                        ImportSummary.pathOf(result.tenant(), result.audienceId()),
                        operator.role() == Operator.Role.ADMIN))
                .toList();
    }

    private ServerResponse list(ConsoleRequest request) {
        List<SavedRow> rows = saved.of(finder.tenantsOf(request.operator())).stream()
                .map(each -> new SavedRow(
                        each,
                        ImportSummary.pathOf(each.tenant(), each.audience().id()),
                        requireNonNullElse(each.lastUsed(), each.audience().createdAt())
                                .plus(retention.keep()),
                        request.operator().runsCampaignsOf(each.tenant())))
                .toList();
        var model = Map.of(
                "rows",
                rows,
                "days",
                retention.keep().toDays(),
                "truncated",
                rows.size() == SavedAudienceStore.MAX_LISTED);
        return request.page(Tab.CAMPAIGNS, "Saved audiences", "campaign-audiences", model);
    }

    private ServerResponse download(ConsoleRequest request) {
        UUID id = imports.find(finder.tenantOf(request).name(), request.pathId("file"))
                .orElseThrow(() -> Problem.notFound("file"))
                .audienceId();
        return downloads.of("refused-rows-" + id + ".csv", csv -> {
            csv.row("Row", "Column", "What is wrong");
            IntStream.iterate(0, part -> part + 1)
                    .mapToObj(part -> imports.faults(id, part))
                    .takeWhile(faults -> !faults.isEmpty())
                    .forEach(faults -> faults.forEach(fault -> csv.row(fault.row(), fault.column(), fault.reason())));
        });
    }

    private Tenant runBy(ConsoleRequest request) {
        Caller caller = request.operator().asCallerOf(finder.tenantOf(request));
        campaigns.requireToUse(caller, request.pathId("audience"));
        return caller.tenant();
    }

    private ServerResponse save(ConsoleRequest request) {
        Tenant tenant = runBy(request);
        Audience audience = campaigns.audience(tenant, request.pathId("audience"));
        String name = request.field("audience_name", Parsers::externalId)
                .orElseThrow(() -> Problem.invalid("audience_name", "is needed"))
                .strip();
        if (audience.size() == 0) {
            throw Problem.wrongState("This file has no recipient to save.");
        }
        if (!saved.save(tenant.name(), audience.id(), name, request.user())) {
            throw Problem.invalid(
                    "audience_name", "is that of another saved audience; choose a new one, or delete the other first");
        }
        request.audit("save audience", audience.id() + " of " + tenant.name());
        return request.page(Tab.CAMPAIGNS, "Saved", "campaign-audience-saved", Map.of("name", name));
    }

    private ServerResponse discard(ConsoleRequest request, String action, String next, String notice) {
        Tenant tenant = runBy(request);
        UUID id = request.pathId("audience");
        if (request.operator().role() != Operator.Role.ADMIN
                && imports.find(tenant.name(), id).map(ImportResult::error).isPresent()) {
            throw Problem.forbidden("Only an administrator can dismiss a refused file, as it may not be marketing.");
        }
        try {
            campaigns.discardAudience(tenant, id);
        } catch (Problem problem) {
            throw problem.code() == Problem.Code.WRONG_STATE
                    ? Problem.wrongState("This audience cannot be deleted yet: a campaign is still to be sent to it, "
                            + "or it is a recently dropped file that the hub keeps to recognise repeats.")
                    : problem;
        }
        request.audit(action, id + " of " + tenant.name());
        return request.redirect(next, notice);
    }
}
