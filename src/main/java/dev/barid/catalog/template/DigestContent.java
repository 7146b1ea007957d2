package dev.barid.catalog.template;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.infra.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What templates read as {@code digest}. It is stored among the parameters of the digest's notification.
 *
 * @param count of all its events
 * @param items the parameters of the first events, without the secret ones
 */
public record DigestContent(
        @JsonProperty("count") long count,
        @JsonProperty("items") List<Params> items) {
    public static final String NAME = "digest";

    private static final String COUNT = "count";
    private static final String ITEMS = "items";

    public static Optional<DigestContent> in(Params params) {
        return Optional.ofNullable(params.values().get(NAME))
                .map(stored -> Json.MAPPER.convertValue(stored, DigestContent.class));
    }

    /** The names that a template may use, declared as if they were parameters. */
    public static Map<String, ParamSpec> names() {
        return Map.of(
                NAME + "." + ITEMS, new ParamSpec(ParamKind.LIST, false, null),
                NAME + "." + COUNT, new ParamSpec(ParamKind.NUMBER, false, null));
    }

    public DigestContent withFirstItems(int number) {
        return new DigestContent(count, items.subList(0, number));
    }

    public Params asParam() {
        return with(count, items.stream().map(Params::values).toList());
    }

    public Params asVariable(ParamSpecs specs, ValueFormatter formatter) {
        return with(
                formatter.count(count),
                items.stream()
                        .map(item -> specs.format(item, formatter).values())
                        .toList());
    }

    private static Params with(Object count, List<Map<String, Object>> items) {
        return new Params(Map.of(NAME, Map.of(COUNT, count, ITEMS, items)));
    }
}
