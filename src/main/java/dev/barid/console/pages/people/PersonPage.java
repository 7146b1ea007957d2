package dev.barid.console.pages.people;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.pages.search.Person;
import dev.barid.console.pages.search.UrlTokens;
import dev.barid.delivery.DeliveryPlanner;
import dev.barid.delivery.DeliveryStore;
import dev.barid.infra.input.Problem;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;

/** All that the hub knows of one person. A user id may be an address too, so the path holds the person encrypted. */
@Component
class PersonPage implements ConsolePage {
    private final PersonReader reader;
    private final UrlTokens tokens;
    private final DeliveryStore deliveries;
    private final DeliveryPlanner planner;
    private final Catalog catalog;

    PersonPage(
            PersonReader reader, UrlTokens tokens, DeliveryStore deliveries, DeliveryPlanner planner, Catalog catalog) {
        this.reader = reader;
        this.tokens = tokens;
        this.deliveries = deliveries;
        this.planner = planner;
        this.catalog = catalog;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/people/{token}", request -> show(request, tokens.readPerson(request.pathVariable("token"))));
        routes.get("/deliveries/{id}/person", request -> show(request, recipientOf(request)));
    }

    private Optional<Person> recipientOf(ConsoleRequest request) {
        return deliveries.read(List.of(request.pathId("message"))).stream()
                .findFirst()
                .flatMap(delivery -> planner.readableAddresseeOf(delivery)
                        .flatMap(addressee -> Person.of(delivery.plan().header().tenant(), addressee.contact())));
    }

    private ServerResponse show(ConsoleRequest request, Optional<Person> found) {
        Person person = found.orElseThrow(() -> Problem.notFound("person"));
        Tenant tenant = catalog.tenant(person.tenant()).orElseThrow(() -> Problem.notFound("person"));
        return request.page(Tab.SEARCH, "Person", "person", reader.read(tenant, person, request.before()));
    }
}
