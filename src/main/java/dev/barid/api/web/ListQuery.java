package dev.barid.api.web;

import dev.barid.infra.input.Field;
import dev.barid.infra.input.Page;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** The query of a call that lists something: what to list, and which page of it. */
public record ListQuery<F>(F filter, Page.Request page) {
    public static <F> ListQuery<F> read(JsonNode query, Function<Field, F> filter) {
        return Problem.readOrThrow(query, fields -> new ListQuery<>(filter.apply(fields), Page.Request.read(fields)));
    }

    /** The constant that the field names, or every constant if the field is left out. */
    public static <E extends Enum<E>> Set<E> oneOrAll(Field field, Class<E> type) {
        return field.optional(Parsers.oneOf(type)).map(EnumSet::of).orElse(EnumSet.allOf(type));
    }
}
