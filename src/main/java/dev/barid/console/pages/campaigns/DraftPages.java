package dev.barid.console.pages.campaigns;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.barid.audience.Audience;
import dev.barid.audience.AudienceStore;
import dev.barid.audience.SavedAudienceStore;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.template.Params;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.view.Formats;
import dev.barid.console.view.SampleMessage;
import dev.barid.console.view.SelectOption;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.notification.preview.CampaignSamples;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;

/** The choice of a new campaign's type, and its form: empty, with a saved audience, or as a copy of another campaign. */
@Component
class DraftPages implements ConsolePage {
    static final String PATH = "/campaigns/new/{tenant}/{type}";

    private static final int MAX_NAME_LENGTH = 200;

    record Offer(String name, String title, String channels) {}

    private record TenantOffers(String tenant, List<Offer> types) {}

    private final Catalog catalog;
    private final CampaignFinder finder;
    private final SavedAudienceStore saved;
    private final AudienceStore audiences;
    private final CampaignSamples samples;

    DraftPages(
            Catalog catalog,
            CampaignFinder finder,
            SavedAudienceStore saved,
            AudienceStore audiences,
            CampaignSamples samples) {
        this.catalog = catalog;
        this.finder = finder;
        this.saved = saved;
        this.audiences = audiences;
        this.samples = samples;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/campaigns/new/type", this::chooseType);
        routes.get(PATH, this::form);
    }

    private ServerResponse chooseType(ConsoleRequest request) {
        List<TenantOffers> offers = request.operator().visibleTenants(catalog).stream()
                .filter(tenant -> request.operator().runsCampaignsOf(tenant.name()))
                .filter(tenant -> request.field("tenant").orElse(tenant.name()).equals(tenant.name()))
                .map(tenant -> new TenantOffers(
                        tenant.name(),
                        offeredTo(tenant).map(DraftPages::offerOf).toList()))
                .toList();
        String audience =
                request.field("audience", Parsers::id).map(UUID::toString).orElse("");
        return request.page(
                Tab.CAMPAIGNS, "New campaign", "campaign-types", Map.of("offers", offers, "audience", audience));
    }

    private static Offer offerOf(NotificationType type) {
        String channels =
                type.rules().channels().stream().map(SampleMessage::nameOf).collect(joining(" and "));
        return new Offer(type.name(), requireNonNullElse(type.titleIn(null), type.name()), channels);
    }

    private Stream<NotificationType> offeredTo(Tenant tenant) {
        return catalog.typesSentBy(tenant).filter(type -> type.rules().trafficClass() == TrafficClass.BULK);
    }

    Draft draftOf(ConsoleRequest request) {
        Tenant tenant = finder.tenantOf(request);
        Caller caller = request.operator().asCallerOf(tenant);
        return offeredTo(tenant)
                .filter(type -> type.name().equals(request.pathVariable("type")))
                .findFirst()
                .map(type -> new Draft(caller, type))
                .orElseThrow(() -> Problem.notFound("type of campaign"));
    }

    private ServerResponse form(ConsoleRequest request) {
        Draft draft = draftOf(request);
        Optional<CampaignRow> original = request.field("copy", Parsers::id)
                .map(id -> finder.find(request.operator(), id))
                .filter(row -> row.mayDuplicate() && row.tenant().equals(draft.tenant()));
        Optional<Audience> chosen = original.map(row -> row.campaign().audienceId())
                .or(() -> request.field("audience", Parsers::id))
                .flatMap(id -> audiences.find(draft.tenant(), id));
        var model = Map.of(
                "draft", draft,
                "offer", offerOf(draft.type()),
                "form", UUID.randomUUID(),
                "campaignName",
                        original.map(row -> StringUtils.left("Copy of " + row.title(), MAX_NAME_LENGTH))
                                .orElse(""),
                "lostAudience", original.isPresent() && chosen.isEmpty(),
                "audiences",
                        optionsOf(
                                draft, chosen, original.map(CampaignRow::title).orElse("before")),
                "inputs",
                        draft.inputsWith(
                                original.map(row -> samples.sharedOf(row.id())).orElse(Params.NONE)));
        return request.page(Tab.CAMPAIGNS, "New campaign", "campaign-new", model);
    }

    private List<SelectOption> optionsOf(Draft draft, Optional<Audience> chosen, String original) {
        var options = new LinkedHashMap<UUID, SelectOption>();
        chosen.ifPresent(audience -> options.put(audience.id(), optionOf(audience, "The same as " + original, true)));
        saved.of(List.of(draft.tenant()))
                .forEach(each -> options.put(
                        each.audience().id(),
                        optionOf(
                                each.audience(),
                                each.name(),
                                options.containsKey(each.audience().id()))));
        return List.copyOf(options.values());
    }

    private static SelectOption optionOf(Audience audience, String name, boolean chosen) {
        String label = name + " (" + Formats.count(audience.size(), "recipient", "recipients") + ")";
        return new SelectOption(audience.id().toString(), label, chosen);
    }
}
