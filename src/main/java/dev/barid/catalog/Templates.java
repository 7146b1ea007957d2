package dev.barid.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One version of a type's templates. */
public record Templates(Map<Channel, MessageTemplate> standard, Map<String, Map<Channel, MessageTemplate>> locales) {
    /** The closest language that has this channel: {@code pt-BR}, then {@code pt}, then the standard one. */
    public MessageTemplate choose(Channel channel, @Nullable String locale) {
        for (String tag = requireNonNullElse(locale, "");
                !tag.isEmpty();
                tag = tag.substring(0, Math.max(0, tag.lastIndexOf('-')))) {
            MessageTemplate template = locales.getOrDefault(tag, Map.of()).get(channel);
            if (template != null) {
                return template;
            }
        }
        return requireNonNull(standard.get(channel));
    }
}
