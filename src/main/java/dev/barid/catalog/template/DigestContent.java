package dev.barid.catalog.template;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.infra.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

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
        var text = new ParamSpec(ParamSpec.Kind.TEXT, false, null);
        var names = new HashMap<String, ParamSpec>();
        names.put(NAME + "." + ITEMS, new ParamSpec(ParamSpec.Kind.LIST, false, null));
        names.put(NAME + "." + COUNT, text);
        PluralNumber.FORMS.forEach(form -> names.put(NAME + "." + COUNT + "." + form, text));
        return names;
    }

    public DigestContent withFirstItems(int number) {
        return new DigestContent(count, items.subList(0, number));
    }

    public Params asParam() {
        return withCount(count);
    }

    /** @param locale of the template, which decides the count's plural form; null for the standard template */
    public Params asVariable(@Nullable String locale) {
        return withCount(new PluralNumber(count, requireNonNullElse(locale, LocaleRanking.DEFAULT_LANGUAGE)));
    }

    private Params withCount(Object shown) {
        return new Params(Map.of(
                NAME,
                Map.of(COUNT, shown, ITEMS, items.stream().map(Params::values).toList())));
    }
}
