package dev.barid.console.pages.attention;

import static java.util.stream.Collectors.toMap;

import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.pages.search.DeliveryRow;
import dev.barid.console.pages.search.DeliveryRowReader;
import dev.barid.console.view.Formats;
import dev.barid.infra.Json;
import dev.barid.infra.input.Page;
import dev.barid.infra.input.Problem;
import dev.barid.operations.DeadLetterOperations;
import dev.barid.queue.DeadLetters;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.UUID;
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
    private final DeliveryRowReader deliveries;
    private final Clock clock;

    DeadLettersPage(DeadLetterOperations deadLetters, DeliveryRowReader deliveries, Clock clock) {
        this.deliveries = deliveries;
        this.clock = clock;
        this.deadLetters = deadLetters;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/attention/dead-letters", this::list);
        routes.post("/attention/dead-letters/replay", request -> {
            DeadLetters.Filter chosen = selection(request);
            int count = deadLetters.replay(chosen, request.user());
            int others = chosen.ids().size() - count;
            String notSent = others == 0
                    ? ""
                    : " " + Formats.count(others, "other was", "others were")
                            + " not sent: expired, covered by a fallback, or dealt with already.";
            return request.redirect(
                    "/attention", "Replayed " + Formats.count(count, "dead letter.", "dead letters.") + notSent);
        });
        routes.post("/attention/dead-letters/discard", request -> {
            int count = deadLetters.discard(selection(request), request.user());
            return request.redirect("/attention", "Discarded " + Formats.count(count, "dead letter.", "dead letters."));
        });
    }

    private ServerResponse list(ConsoleRequest request) {
        DeadLetters.Filter filter = request.read(DeadLetterOperations::readFilter, FILTER_FIELDS);
        Page<DeadLetters.DeadLetter> found = deadLetters.list(filter, request.read(Page.Request::read, "cursor"));
        Map<UUID, DeliveryRow> messages = deliveries
                .withIds(found.data().stream()
                        .filter(DeadLetterRow::isMessage)
                        .map(DeadLetters.DeadLetter::id)
                        .toList())
                .stream()
                .collect(toMap(DeliveryRow::id, row -> row));
        Page<DeadLetterRow> page = found.map(dead ->
                new DeadLetterRow(dead, messages.get(dead.id()), DeadLetterRow.hasExpired(dead, clock.instant())));
        UriComponentsBuilder next = UriComponentsBuilder.newInstance().queryParam("cursor", page.nextCursor());
        Stream.of(FILTER_FIELDS).forEach(name -> next.queryParamIfPresent(name, request.field(name)));
        String nextQuery = page.nextCursor() == null ? "" : next.toUriString();
        var model = Map.of(
                "rows",
                page.data(),
                "about",
                request.fields(FILTER_FIELDS).isEmpty()
                        ? ""
                        : DeadLetterOperations.inWords(filter).replace('_', ' '),
                "next",
                nextQuery);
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
