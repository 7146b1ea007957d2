package dev.barid.operations;

import static java.util.Comparator.comparing;

import dev.barid.infra.Ids;
import dev.barid.infra.audit.AuditLog;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Page;
import dev.barid.infra.input.Parsers;
import dev.barid.queue.DeadLetters;
import dev.barid.queue.DeadLetters.DeadLetter;
import dev.barid.queue.DeadLetters.Filter;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.ToIntBiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Lists, replays and discards the dead letters of every kind of work: deliveries, callbacks and shipments. */
@Component
public class DeadLetterOperations {
    private static final int MAX_IDS = 10_000;
    private static final Filter ALL = new Filter(List.of(), null, null, null, null);

    private final List<DeadLetters> kinds;
    private final AuditLog auditLog;

    DeadLetterOperations(List<DeadLetters> kinds, AuditLog auditLog) {
        this.kinds = kinds;
        this.auditLog = auditLog;
    }

    public static Filter readFilter(Field query) {
        return filterOf(List.of(), query);
    }

    /** Reads which dead letters to change. Only an empty {@code filter} selects all; empty {@code ids} are refused. */
    public static Filter readSelection(Field body) {
        Field ids = body.at("ids");
        Field filter = body.at("filter");
        if (ids.isPresent() ? ids.items().isEmpty() || ids.items().size() > MAX_IDS : !filter.isPresent()) {
            ids.reject("must hold from 1 to " + MAX_IDS + " ids, or be left out for a filter; {} matches all");
        }
        Filter selection = filterOf(ids.list(Parsers::id), filter);
        filter.rejectUnknownKeys();
        return selection;
    }

    private static Filter filterOf(List<UUID> ids, Field fields) {
        Function<String, @Nullable String> given = key -> fields.at(key).orNull(Parsers::name);
        return new Filter(
                ids, given.apply("tenant"), given.apply("lane"), given.apply("account"), given.apply("reason"));
    }

    /** For example, "reason expired, tenant shop", "3 chosen" or "all". */
    public static String inWords(Filter filter) {
        var conditions = new StringJoiner(", ");
        Stream.ofNullable(filter.reason()).forEach(reason -> conditions.add("reason " + reason));
        Stream.ofNullable(filter.lane()).forEach(lane -> conditions.add("lane " + lane));
        Stream.ofNullable(filter.tenant()).forEach(tenant -> conditions.add("tenant " + tenant));
        Stream.ofNullable(filter.account()).forEach(account -> conditions.add("account " + account));
        List<UUID> ids = filter.ids();
        String byIds = ids.isEmpty() ? "all" : ids.size() == 1 ? ids.get(0).toString() : ids.size() + " chosen";
        return conditions.setEmptyValue(byIds).toString();
    }

    public Page<DeadLetter> list(Filter filter, Page.Request page) {
        return page.pageOf(
                kinds.stream()
                        .flatMap(kind -> kind.list(filter, page.after(), page.rowsToRead()).stream())
                        .sorted(comparing(DeadLetter::id))
                        .toList(),
                DeadLetter::id);
    }

    /** The limit keeps this cheap however many dead letters there are. */
    public List<List<DeadLetter>> oldestOfEachKind(int limit) {
        return kinds.stream().map(kind -> kind.list(ALL, Ids.MIN, limit)).toList();
    }

    public int count(int limitPerKind) {
        return oldestOfEachKind(limitPerKind).stream().mapToInt(List::size).sum();
    }

    /** @return how many were replayed */
    public int replay(Filter filter, String operator) {
        return apply("replay", DeadLetters::replay, filter, operator);
    }

    /** @return how many were discarded */
    public int discard(Filter filter, String operator) {
        return apply("discard", DeadLetters::discard, filter, operator);
    }

    private int apply(String verb, ToIntBiFunction<DeadLetters, Filter> action, Filter filter, String operator) {
        int count =
                kinds.stream().mapToInt(kind -> action.applyAsInt(kind, filter)).sum();
        auditLog.record(operator, verb + " dead letters", count + " of " + inWords(filter));
        return count;
    }
}
