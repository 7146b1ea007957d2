package dev.barid.notification.report;

import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Channel;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Which deliveries a report counts, by when they were made, and how it divides them.
 *
 * @param from the start of the first step
 * @param to the end of the last
 */
public record ReportQuery(Instant from, Instant to, Step step, Set<Dimension> groupBy, Map<Dimension, String> filters) {
    private static final int MOST_STEPS = 1_000;

    /** Widens the span to whole steps. A time that is still to come counts as now. */
    static ReportQuery read(Field query, List<Dimension> filterable, Instant now) {
        Step step = query.at("step").or(Step.HOUR, Values.oneOf(Step.class));
        Instant latest = step.startOf(now).plus(step.length());
        Instant oldest = step.oldestKept(now);
        Field start = query.at("from");
        Field end = query.at("to");
        Instant to = step.roundUp(Collections.min(List.of(end.or(latest, Values::instant), latest)));
        Instant from =
                step.startOf(start.or(Collections.max(List.of(to.minus(step.defaultSpan()), oldest)), Values::instant));
        if (from.isBefore(oldest) || !to.isAfter(oldest)) {
            (from.isBefore(oldest) ? start : end)
                    .fault("must be within the last " + step.daysKept() + " days, for which each " + step + " is kept");
        } else if (!from.isBefore(to)) {
            start.fault("must be before `to`, and not in the future");
        } else if (Duration.between(from, to).dividedBy(step.length()) > MOST_STEPS) {
            start.fault("must be at most " + MOST_STEPS + " steps before `to`; shorten the span, or use step=day");
        }
        var filters = new EnumMap<Dimension, String>(Dimension.class);
        filterable.forEach(dimension -> query.at(dimension.toString())
                .optional(valuesOf(dimension))
                .ifPresent(value -> filters.put(dimension, value)));
        return new ReportQuery(from, to, step, query.at("group_by").or(Set.of(), ReportQuery::dimensions), filters);
    }

    public ReportQuery only(Dimension dimension, String value) {
        var narrowed = new EnumMap<>(Map.of(dimension, value));
        filters.forEach(narrowed::putIfAbsent);
        return new ReportQuery(from, to, step, groupBy, narrowed);
    }

    /** Any name passes, as a report outlives the tenants, types and accounts in it. */
    private static Function<String, String> valuesOf(Dimension dimension) {
        return dimension == Dimension.CHANNEL ? Values.oneOf(Channel.class).andThen(Channel::toString) : Values::name;
    }

    private static Set<Dimension> dimensions(String text) {
        return Stream.of(text.split(",", -1))
                .map(String::strip)
                .map(Values.oneOf(Dimension.class))
                .collect(toSet());
    }
}
