package dev.barid.reporting;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which deliveries a report counts, by creation time, and how it groups them.
 *
 * @param from the start of the first step
 * @param to the end of the last
 */
record ReportQuery(
        Instant from, Instant to, ReportStep step, Set<ReportDimension> groupBy, Map<ReportDimension, String> filters) {
    private static final int MAX_STEPS = 1_000;

    /** Widens the span to whole steps. A future time counts as now. The query cannot name a {@code fixed} filter. */
    static ReportQuery read(Field query, Map<ReportDimension, String> fixed, Instant now) {
        ReportStep step = query.at("step").orElse(ReportStep.HOUR, Parsers.oneOf(ReportStep.class));
        Instant latest = step.startOf(now).plus(step.length());
        Instant oldest = step.oldestKept(now);
        Field start = query.at("from");
        Field end = query.at("to");
        Instant to = step.roundUp(Collections.min(List.of(end.orElse(latest, Parsers::instant), latest)));
        Instant from = step.startOf(
                start.orElse(Collections.max(List.of(to.minus(step.defaultSpan()), oldest)), Parsers::instant));
        if (from.isBefore(oldest) || !to.isAfter(oldest)) {
            (from.isBefore(oldest) ? start : end)
                    .reject("must be within the last " + step.daysKept() + " days, for which each " + step
                            + " is kept");
        } else if (!from.isBefore(to)) {
            start.reject("must be before `to`, and not in the future");
        } else if (Duration.between(from, to).dividedBy(step.length()) > MAX_STEPS) {
            start.reject("must be at most " + MAX_STEPS + " steps before `to`; shorten the span, or use step=day");
        }
        var filters = new HashMap<>(fixed);
        for (ReportDimension dimension : ReportDimension.values()) {
            if (!fixed.containsKey(dimension)) {
                query.at(dimension.toString())
                        .optional(dimension::parseValue)
                        .ifPresent(value -> filters.put(dimension, value));
            }
        }
        return new ReportQuery(from, to, step, query.at("group_by").orElse(Set.of(), ReportQuery::dimensions), filters);
    }

    CountQuery counts() {
        return new CountQuery(
                Stream.iterate(from, edge -> !edge.isAfter(to), edge -> edge.plus(step.length()))
                        .toList(),
                groupBy,
                filters.entrySet().stream().collect(toMap(Map.Entry::getKey, filter -> Set.of(filter.getValue()))));
    }

    private static Set<ReportDimension> dimensions(String text) {
        return Stream.of(text.split(",", -1))
                .map(String::strip)
                .map(Parsers.oneOf(ReportDimension.class))
                .collect(toSet());
    }
}
