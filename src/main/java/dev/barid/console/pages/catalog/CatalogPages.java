package dev.barid.console.pages.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Channel;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.QuietHours;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TypeSnapshot;
import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.MessagePart;
import dev.barid.catalog.template.MessageTemplate;
import dev.barid.catalog.template.RenderFailure;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.view.Fact;
import dev.barid.console.view.SampleMessage;
import dev.barid.console.view.SelectOption;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.operations.ReloadOperation;
import dev.barid.operations.Reloader;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;

/** The types and tenants that an operator may see, each template as it renders, and the reload button. */
@Component
class CatalogPages implements ConsolePage {
    /** Lets an HTML mail use inline styles. It runs no script, loads nothing, and has no origin even outside its frame. */
    private static final String MAIL_POLICY =
            "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; frame-ancestors 'self'";

    /** Copies only the fields that are shown, as a {@link Tenant} also holds its callback's secrets. */
    private record TenantRow(
            String tenant,
            ZoneId zone,
            @Nullable String region,
            String sends,
            @Nullable String quiet,
            int weight,
            boolean rehearses) {
        static TenantRow from(Tenant tenant) {
            QuietHours quiet = tenant.quietHours();
            return new TenantRow(
                    tenant.name(),
                    tenant.timeZone(),
                    tenant.region(),
                    tenant.types().contains("*") ? "every type" : String.join(", ", tenant.types()),
                    quiet == null ? null : quiet.start() + " to " + quiet.end(),
                    tenant.weight(),
                    tenant.rehearsal() != null);
        }
    }

    private record Preview(
            Channel channel,
            @Nullable SampleMessage sample,
            @Nullable String failure,
            List<Fact> source) {}

    private record Selection(
            NotificationType type,
            List<String> senders,
            Tenant tenant,
            int version,
            @Nullable String locale) {
        TypeSnapshot snapshot() {
            return type.snapshot(version, tenant);
        }

        MessageContent render(Channel channel) {
            return PlaceholderRenderer.of(snapshot(), channel, locale);
        }
    }

    private final Catalog catalog;
    private final ReloadOperation reload;

    CatalogPages(Catalog catalog, ReloadOperation reload) {
        this.catalog = catalog;
        this.reload = reload;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/catalog", this::list);
        routes.get("/catalog/{type}", this::show);
        routes.get("/catalog/{type}/mail", this::mail);
        routes.post("/reload", this::reload);
    }

    /** A faulty edit is shown as an error page that lists its faults. */
    private ServerResponse reload(ConsoleRequest request) {
        Reloader.Outcome outcome = reload.run(request.user());
        String warnings =
                outcome.warnings().stream().map(warning -> " " + warning + ".").collect(joining());
        return request.redirect("/catalog", "Reloaded this node: " + outcome.inWords() + "." + warnings);
    }

    private List<Tenant> tenantsOf(ConsoleRequest request) {
        return catalog.tenants().values().stream()
                .filter(tenant -> request.operator().seesCampaignsOf(tenant.name()))
                .toList();
    }

    private ServerResponse list(ConsoleRequest request) {
        List<Tenant> tenants = tenantsOf(request);
        List<TypeRow> types = catalog.types().values().stream()
                .filter(type -> tenants.stream().anyMatch(tenant -> tenant.maySend(type.name())))
                .sorted(comparing(type -> type.rules().trafficClass()))
                .map(TypeRow::new)
                .toList();
        List<TenantRow> rows = tenants.stream().map(TenantRow::from).toList();
        return request.page(Tab.CATALOG, "Catalog", "catalog", Map.of("types", types, "tenants", rows));
    }

    private Selection selectionOf(ConsoleRequest request) {
        String name = request.pathVariable("type");
        List<String> senders = tenantsOf(request).stream()
                .filter(each -> each.maySend(name))
                .map(Tenant::name)
                .toList();
        NotificationType type =
                catalog.type(name).filter(any -> !senders.isEmpty()).orElseThrow(() -> Problem.notFound("type"));
        String sender = request.field("tenant", Parsers.oneOf(senders)).orElse(senders.get(0));
        Tenant tenant = catalog.tenant(sender).orElseThrow(() -> Problem.notFound("tenant"));
        List<String> versions =
                type.versions().keySet().stream().map(String::valueOf).toList();
        int version = request.field("version", Parsers.oneOf(versions))
                .map(Integer::valueOf)
                .orElse(type.versions().lastKey());
        String locale = request.field("locale", Parsers::locale).orElse(null);
        return new Selection(type, senders, tenant, version, locale);
    }

    private ServerResponse show(ConsoleRequest request) {
        Selection selection = selectionOf(request);
        NotificationType type = selection.type();
        return request.page(
                Tab.CATALOG,
                type.name(),
                "type",
                Map.of(
                        "row", new TypeRow(type),
                        "tenants",
                                SelectOption.among(
                                        selection.senders().stream(),
                                        selection.tenant().name()),
                        "versions", SelectOption.among(type.versions().keySet().stream(), selection.version()),
                        "locales",
                                SelectOption.among(
                                        selection.snapshot().templates().locales().keySet().stream()
                                                .sorted(),
                                        selection.locale()),
                        "query",
                                "?tenant=" + selection.tenant().name() + "&version=" + selection.version() + "&locale="
                                        + requireNonNullElse(selection.locale(), ""),
                        "previews",
                                type.rules().allChannels().stream()
                                        .distinct()
                                        .map(channel -> previewOf(selection, channel))
                                        .toList()));
    }

    private static Preview previewOf(Selection selection, Channel channel) {
        MessageTemplate template = selection.snapshot().templates().choose(channel, selection.locale());
        List<Fact> source = new TreeMap<>(template.parts())
                .entrySet().stream()
                        .map(part -> new Fact(part.getKey().toString(), part.getValue()))
                        .toList();
        try {
            MessageContent content = selection.render(channel);
            return new Preview(channel, SampleMessage.from(channel, content.fields()), null, source);
        } catch (RenderFailure failure) {
            return new Preview(channel, null, failure.reason(), source);
        }
    }

    private ServerResponse mail(ConsoleRequest request) {
        Selection selection = selectionOf(request);
        Preview preview = selection.type().rules().allChannels().contains(Channel.EMAIL)
                ? previewOf(selection, Channel.EMAIL)
                : null;
        if (preview == null || preview.sample() == null || !preview.sample().hasHtml()) {
            throw Problem.notFound("HTML mail");
        }
        return ServerResponse.ok()
                .contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
                .header("Content-Security-Policy", MAIL_POLICY)
                .body(selection.render(Channel.EMAIL).get(MessagePart.HTML));
    }
}
