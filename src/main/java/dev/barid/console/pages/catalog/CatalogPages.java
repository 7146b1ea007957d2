package dev.barid.console.pages.catalog;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.Keep;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Tenant;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.view.MailFrame;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.operations.ReloadOperation;
import dev.barid.operations.Reloader;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;

/** The types and tenants that an operator may see, each template as it renders, and the reload button. */
@Component
class CatalogPages implements ConsolePage {
    private record TenantRow(Tenant tenant) {
        @Keep
        String sends() {
            return tenant.types().contains("*") ? "every type" : String.join(", ", tenant.types());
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

    private ServerResponse list(ConsoleRequest request) {
        List<Tenant> tenants = request.operator().visibleTenants(catalog);
        List<TypeRow> types = catalog.types().values().stream()
                .filter(type -> tenants.stream().anyMatch(tenant -> tenant.maySend(type.name())))
                .sorted(comparing(type -> type.rules().trafficClass()))
                .map(TypeRow::new)
                .toList();
        List<TenantRow> rows = tenants.stream().map(TenantRow::new).toList();
        return request.page(Tab.CATALOG, "Catalog", "catalog", Map.of("types", types, "tenants", rows));
    }

    private TypePreview previewOf(ConsoleRequest request) {
        String name = request.pathVariable("type");
        List<String> senders = request.operator().visibleTenants(catalog).stream()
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
        return new TypePreview(type, senders, tenant, version, locale);
    }

    private ServerResponse show(ConsoleRequest request) {
        TypePreview preview = previewOf(request);
        return request.page(Tab.CATALOG, preview.type().name(), "type", preview);
    }

    private ServerResponse mail(ConsoleRequest request) {
        String html = previewOf(request)
                .htmlMail(request.field("step", Parsers.integer(1, Integer.MAX_VALUE))
                        .orElse(null))
                .orElseThrow(() -> Problem.notFound("HTML mail"));
        return MailFrame.of(html);
    }
}
