package dev.barid.api;

import static java.util.Comparator.comparing;

import dev.barid.dispatch.DeadLetters;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Page;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.Values;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** {@code /admin/v1/dead-letters}, over every kind of work that has them. */
@Component
public class DeadLettersAdmin {
    private static final int MAX_IDS = 10_000;

    private record Listing(DeadLetters.Filter filter, Page.Request page) {}

    private final List<DeadLetters> kinds;

    DeadLettersAdmin(List<DeadLetters> kinds) {
        this.kinds = kinds;
    }

    public Page<DeadLetters.DeadLetter> list(JsonNode query) {
        Listing listing =
                Problem.unlessValid(query, fields -> new Listing(filter(List.of(), fields), Page.Request.read(fields)));
        Page.Request page = listing.page();
        return page.pageOf(
                kinds.stream()
                        .flatMap(kind -> kind.list(listing.filter(), page.after(), page.rowsToRead()).stream())
                        .sorted(comparing(DeadLetters.DeadLetter::id))
                        .toList(),
                DeadLetters.DeadLetter::id);
    }

    public Map<String, Integer> replay(JsonNode body) {
        DeadLetters.Filter chosen = chosen(body);
        return Map.of(
                "replayed", kinds.stream().mapToInt(kind -> kind.replay(chosen)).sum());
    }

    public Map<String, Integer> discard(JsonNode body) {
        DeadLetters.Filter chosen = chosen(body);
        return Map.of(
                "discarded",
                kinds.stream().mapToInt(kind -> kind.discard(chosen)).sum());
    }

    /** All of them only by an empty filter, never by an empty body or an empty list. */
    private static DeadLetters.Filter chosen(JsonNode body) {
        return Problem.unlessValid(body, fields -> {
            Field ids = fields.at("ids");
            Field filter = fields.at("filter");
            if (ids.present() ? ids.items().isEmpty() || ids.items().size() > MAX_IDS : !filter.present()) {
                ids.fault("must hold from 1 to " + MAX_IDS + " ids, or be left out for a filter; {} matches all");
            }
            DeadLetters.Filter chosen = filter(ids.list(Values::id), filter);
            filter.refuseUnknownKeys();
            return chosen;
        });
    }

    private static DeadLetters.Filter filter(List<UUID> ids, Field fields) {
        Function<String, @Nullable String> given =
                key -> fields.at(key).optional(Values::name).orElse(null);
        return new DeadLetters.Filter(
                ids, given.apply("tenant"), given.apply("lane"), given.apply("account"), given.apply("reason"));
    }
}
