package dev.barid.catalog;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.template.LocaleRanking;
import dev.barid.catalog.template.MessageTemplate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

public record TemplateSet(
        @JsonProperty("standard") Map<Channel, MessageTemplate> standard,
        @JsonProperty("locales") Map<String, Map<Channel, MessageTemplate>> locales) {
    /** The channel's template in the closest locale that has one, or else the standard template. */
    public MessageTemplate choose(Channel channel, @Nullable String locale) {
        if (locale != null && !locales.isEmpty()) {
            // An exact match skips ICU's matcher, whose data is slow to load.
            boolean exact = locales.getOrDefault(locale, Map.of()).containsKey(channel);
            for (String tag : exact ? List.of(locale) : LocaleRanking.of(locale, locales.keySet())) {
                MessageTemplate template = requireNonNull(locales.get(tag)).get(channel);
                if (template != null) {
                    return template;
                }
            }
        }
        return requireNonNull(standard.get(channel));
    }
}
