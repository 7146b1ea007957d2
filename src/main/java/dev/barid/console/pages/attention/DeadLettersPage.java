package dev.barid.console.pages.attention;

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
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;
import org.springframework.web.util.UriComponentsBuilder;
import tools.jackson.databind.JsonNode;

/** Lists dead letters, and replays or discards those that are ticked or that a group showed. */
@Component
class DeadLettersPage implements ConsolePage {
    private static final String[] FILTER_FIELDS = {"reason", "lane", "tenant"};

    private final DeadLetterOperations deadLetters;

    DeadLettersPage(DeadLetterOperations deadLetters) {
        this.deadLetters = deadLetters;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/attention/dead-letters", this::list);
        routes.post("/attention/dead-letters/replay", request -> {
            int count = deadLetters.replay(selection(request), request.user());
            return request.redirect(
                    "/attention",
                    "Replayed " + Formats.count(count, "dead letter.", "dead letters.")
                            + " Each passes consent, its expiry and the budget again; one whose fallback stands in for it stays.");
        });
        routes.post("/attention/dead-letters/discard", request -> {
            int count = deadLetters.discard(selection(request), request.user());
            return request.redirect("/attention", "Discarded " + Formats.count(count, "dead letter.", "dead letters."));
        });
    }

    private ServerResponse list(ConsoleRequest request) {
        DeadLetters.Filter filter = request.read(DeadLetterOperations::readFilter, FILTER_FIELDS);
        Page<DeadLetterRow> page = deadLetters
                .list(filter, request.read(Page.Request::read, "cursor"))
                .map(DeadLetterRow::from);
        UriComponentsBuilder next = UriComponentsBuilder.newInstance().queryParam("cursor", page.nextCursor());
        Stream.of(FILTER_FIELDS).forEach(name -> next.queryParamIfPresent(name, request.field(name)));
        String nextQuery = page.nextCursor() == null ? "" : next.toUriString();
        var model = Map.of("rows", page.data(), "about", DeadLetterOperations.inWords(filter), "next", nextQuery);
        return request.page(Tab.ATTENTION, "Dead letters", "dead-letters", model);
    }

    /** A form always sends ids, so that its button does not touch dead letters that came after the page was shown. */
    private static DeadLetters.Filter selection(ConsoleRequest request) {
        List<String> ids = request.values("id").stream()
                .flatMap(list -> Stream.of(list.split(",")))
                .toList();
        if (ids.isEmpty()) {
            throw new Problem(Problem.Code.INVALID, "Tick at least one dead letter.");
        }
        JsonNode body = Json.MAPPER.valueToTree(Map.of("ids", ids, "filter", request.fields(FILTER_FIELDS)));
        return Problem.readOrThrow(body, DeadLetterOperations::readSelection);
    }
}
