package dev.barid.console.pages.attention;

import static java.util.Objects.requireNonNull;

import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.view.Formats;
import dev.barid.infra.Json;
import dev.barid.infra.input.Page;
import dev.barid.infra.input.Problem;
import dev.barid.operations.DeadLetterOperations;
import dev.barid.queue.DeadLetters;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;
import org.springframework.web.util.UriComponentsBuilder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Lists, replays and discards dead letters: those that are ticked, or all that a group showed. */
@Component
class DeadLettersPage implements ConsolePage {
    private static final String[] FILTER = {"reason", "lane", "tenant"};

    record Listing(
            List<DeadLetterRow> rows,
            JsonNode filter,
            @Nullable String next) {
        String about() {
            return DeadLetterOperations.inWords(filter);
        }
    }

    private final DeadLetterOperations admin;

    DeadLettersPage(DeadLetterOperations admin) {
        this.admin = admin;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/attention/dead-letters", this::list);
        routes.post(
                "/attention/dead-letters/replay",
                visit -> change(
                        visit,
                        admin::replay,
                        "replayed",
                        " Each passes consent, its expiry and the budget again; one whose fallback stands in for it stays."));
        routes.post("/attention/dead-letters/discard", visit -> change(visit, admin::discard, "discarded", ""));
    }

    private ServerResponse list(ConsoleRequest visit) {
        ObjectNode filter = visit.fields(FILTER);
        Page<DeadLetters.DeadLetter> page = admin.list(visit.fields("cursor").setAll(filter));
        UriComponentsBuilder next = UriComponentsBuilder.newInstance().queryParam("cursor", page.nextCursor());
        filter.forEachEntry((name, value) -> next.queryParam(name, value.asString()));
        return visit.page(
                Tab.ATTENTION,
                "Dead letters",
                "dead-letters",
                new Listing(
                        page.map(DeadLetterRow::from).data(),
                        filter,
                        page.nextCursor() == null ? null : next.toUriString()));
    }

    /** A form names each one, as more can have come since it was shown. */
    private static ServerResponse change(
            ConsoleRequest visit,
            BiFunction<JsonNode, String, Map<String, Integer>> change,
            String did,
            String remark) {
        ObjectNode filter = visit.fields(FILTER);
        List<String> ids = visit.values("id").stream()
                .flatMap(some -> Stream.of(some.split(",")))
                .toList();
        if (ids.isEmpty()) {
            throw new Problem(Problem.Code.INVALID, "Tick at least one dead letter.");
        }
        int count = requireNonNull(change.apply(
                        Json.MAPPER.valueToTree(Map.of("filter", filter, "ids", ids)),
                        visit.operator().user())
                .get(did));
        return visit.redirect(
                "/attention",
                Formats.label(did) + " " + Formats.count(count, "dead letter.", "dead letters.") + remark);
    }
}
