package dev.barid.operations;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.barid.infra.Ids;
import dev.barid.infra.audit.AuditLog;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Page;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.queue.DeadLetters;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** {@code /admin/v1/dead-letters}, over every kind of work that has them. */
@Component
public class DeadLetterOperations {
    private static final int MAX_IDS = 10_000;
    private static final DeadLetters.Filter ALL = new DeadLetters.Filter(List.of(), null, null, null, null);

    private record Listing(DeadLetters.Filter filter, Page.Request page) {}

    private final List<DeadLetters> kinds;
    private final AuditLog actions;

    DeadLetterOperations(List<DeadLetters> kinds, AuditLog actions) {
        this.actions = actions;
        this.kinds = kinds;
    }

    public Page<DeadLetters.DeadLetter> list(JsonNode query) {
        Listing listing =
                Problem.readOrThrow(query, fields -> new Listing(filter(List.of(), fields), Page.Request.read(fields)));
        Page.Request page = listing.page();
        return page.pageOf(
                kinds.stream()
                        .flatMap(kind -> kind.list(listing.filter(), page.after(), page.rowsToRead()).stream())
                        .sorted(comparing(DeadLetters.DeadLetter::id))
                        .toList(),
                DeadLetters.DeadLetter::id);
    }

    /** Bounded, so that a look costs little however many there are. */
    public List<List<DeadLetters.DeadLetter>> oldestOfEachKind(int most) {
        return kinds.stream().map(kind -> kind.list(ALL, Ids.MIN, most)).toList();
    }

    public int count(int mostOfEachKind) {
        return oldestOfEachKind(mostOfEachKind).stream().mapToInt(List::size).sum();
    }

    public Map<String, Integer> replay(JsonNode body, String operator) {
        return Map.of("replayed", change(body, operator, "replay", DeadLetters::replay));
    }

    public Map<String, Integer> discard(JsonNode body, String operator) {
        return Map.of("discarded", change(body, operator, "discard", DeadLetters::discard));
    }

    private int change(
            JsonNode body, String operator, String verb, ToIntBiFunction<DeadLetters, DeadLetters.Filter> change) {
        DeadLetters.Filter chosen = chosen(body);
        int count =
                kinds.stream().mapToInt(kind -> change.applyAsInt(kind, chosen)).sum();
        List<UUID> ids = chosen.ids();
        actions.record(
                operator,
                verb + " dead letters",
                count + " of "
                        + (ids.isEmpty() || !body.path("filter").isEmpty()
                                ? inWords(body.path("filter"))
                                : ids.size() == 1 ? ids.get(0) : ids.size() + " chosen"));
        return count;
    }

    /** Of a filter that has been found sound. */
    public static String inWords(JsonNode filter) {
        return filter.isEmpty()
                ? "all"
                : filter.propertyStream()
                        .map(field -> field.getKey() + " " + field.getValue().asString())
                        .collect(joining(", "));
    }

    /** All of them only by an empty filter, never by an empty body or an empty list. */
    private static DeadLetters.Filter chosen(JsonNode body) {
        return Problem.readOrThrow(body, fields -> {
            Field ids = fields.at("ids");
            Field filter = fields.at("filter");
            if (ids.isPresent() ? ids.items().isEmpty() || ids.items().size() > MAX_IDS : !filter.isPresent()) {
                ids.reject("must hold from 1 to " + MAX_IDS + " ids, or be left out for a filter; {} matches all");
            }
            DeadLetters.Filter chosen = filter(ids.list(Parsers::id), filter);
            filter.rejectUnknownKeys();
            return chosen;
        });
    }

    private static DeadLetters.Filter filter(List<UUID> ids, Field fields) {
        Function<String, @Nullable String> given =
                key -> fields.at(key).optional(Parsers::name).orElse(null);
        return new DeadLetters.Filter(
                ids, given.apply("tenant"), given.apply("lane"), given.apply("account"), given.apply("reason"));
    }
}
