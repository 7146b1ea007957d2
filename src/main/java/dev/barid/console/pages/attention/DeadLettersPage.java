package dev.barid.console.pages.attention;

import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.view.Formats;
import dev.barid.infra.Ids;
import dev.barid.infra.input.Page;
import dev.barid.infra.input.Problem;
import dev.barid.operations.DeadLetterOperations;
import dev.barid.queue.DeadLetters;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;
import org.springframework.web.util.UriComponentsBuilder;

/** Lists dead letters, and replays or discards those that are ticked or that a group showed. */
@Component
class DeadLettersPage implements ConsolePage {
    private static final List<String> FILTER_FIELDS = List.of("reason", "lane", "tenant");

    /** @param next the query of the next page */
    record Listing(
            List<DeadLetterRow> rows,
            String about,
            @Nullable String next) {}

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
        DeadLetters.Filter filter = filter(request, List.of());
        Page<DeadLetterRow> page = deadLetters
                .list(filter, request.read(Page.Request::read, "cursor"))
                .map(DeadLetterRow::from);
        UriComponentsBuilder next = UriComponentsBuilder.newInstance().queryParam("cursor", page.nextCursor());
        FILTER_FIELDS.forEach(name -> next.queryParamIfPresent(name, request.field(name)));
        return request.page(
                Tab.ATTENTION,
                "Dead letters",
                "dead-letters",
                new Listing(
                        page.data(),
                        DeadLetterOperations.inWords(filter),
                        page.nextCursor() == null ? null : next.toUriString()));
    }

    /** A form always sends ids, so that its button does not touch dead letters that came after the page was shown. */
    private static DeadLetters.Filter selection(ConsoleRequest request) {
        List<UUID> ids = request.values("id").stream()
                .flatMap(list -> Stream.of(list.split(",")))
                .map(id -> Ids.parse(id)
                        .orElseThrow(() -> new Problem(Problem.Code.INVALID, "This form holds a damaged id.")))
                .toList();
        if (ids.isEmpty()) {
            throw new Problem(Problem.Code.INVALID, "Tick at least one dead letter.");
        }
        return filter(request, ids);
    }

    private static DeadLetters.Filter filter(ConsoleRequest request, List<UUID> ids) {
        return request.read(
                fields -> DeadLetterOperations.readFilter(ids, fields), FILTER_FIELDS.toArray(String[]::new));
    }
}
