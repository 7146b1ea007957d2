package dev.barid.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.barid.catalog.template.LocaleRanking;
import dev.barid.catalog.template.MessageTemplate;
import dev.barid.catalog.template.Renderer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** @param variants other templates of the same version, which a step can name */
public record TemplateSet(
        @JsonProperty("standard") Map<Channel, MessageTemplate> standard,
        @JsonProperty("locales") Map<String, Map<Channel, MessageTemplate>> locales,

        @JsonProperty("variants") @JsonInclude(JsonInclude.Include.NON_EMPTY)
        Map<String, TemplateSet> variants) {
    private static final Pattern UNREAD_COUNT = Pattern.compile("\\{\\{\\W*" + Renderer.UNREAD_COUNT + "\\b");

    /** By identity, so a set's sources are scanned once, and never hashed. */
    private static final LoadingCache<TemplateSet, Uses> USES =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build(TemplateSet::scan);

    private record Uses(Set<String> attributes, Set<Channel> unreadCount) {}

    public TemplateSet {
        variants = requireNonNullElse(variants, Map.of());
    }

    public TemplateSet(Map<Channel, MessageTemplate> standard, Map<String, Map<Channel, MessageTemplate>> locales) {
        this(standard, locales, Map.of());
    }

    /** The named variant, or for null the version's own templates. */
    public Optional<TemplateSet> variant(@Nullable String name) {
        if (name != null) {
            return Optional.ofNullable(variants.get(name));
        }
        return Optional.of(variants.isEmpty() ? this : new TemplateSet(standard, locales));
    }

    /** The channel's template in the closest locale that has one, or else the standard template. */
    public MessageTemplate choose(Channel channel, @Nullable String locale) {
        String tag = localeFor(channel, locale);
        return requireNonNull((tag == null ? standard : requireNonNull(locales.get(tag))).get(channel));
    }

    /** The locale of the template that {@link #choose} takes, or null for the standard template. */
    @Nullable
    String localeFor(Channel channel, @Nullable String locale) {
        if (locale != null && !locales.isEmpty()) {
            // An exact match skips ICU's matcher, whose data is slow to load.
            boolean exact = locales.getOrDefault(locale, Map.of()).containsKey(channel);
            for (String tag : exact ? List.of(locale) : LocaleRanking.of(locale, locales.keySet())) {
                if (requireNonNull(locales.get(tag)).containsKey(channel)) {
                    return tag;
                }
            }
        }
        return null;
    }

    /** The attributes of a profile that any of its templates may show. */
    public Set<String> attributeNames() {
        return USES.get(this).attributes();
    }

    /** Whether a template of this channel names {@code unread_count}. */
    public boolean namesUnreadCount(Channel channel) {
        return USES.get(this).unreadCount().contains(channel);
    }

    private Uses scan() {
        return new Uses(
                Stream.of(Channel.values())
                        .flatMap(this::sourcesOf)
                        .flatMap(source -> Renderer.ATTRIBUTE.matcher(source).results())
                        .map(found -> found.group(1))
                        .collect(Collectors.toUnmodifiableSet()),
                Stream.of(Channel.values())
                        .filter(channel -> sourcesOf(channel).anyMatch(UNREAD_COUNT.asPredicate()))
                        .collect(Collectors.toUnmodifiableSet()));
    }

    private Stream<String> sourcesOf(Channel channel) {
        return Stream.concat(
                allOf(channel).flatMap(MessageTemplate::sources),
                variants.values().stream().flatMap(variant -> variant.sourcesOf(channel)));
    }

    /** The channel's templates in every language. */
    public Stream<MessageTemplate> allOf(Channel channel) {
        return Stream.concat(Stream.of(standard), locales.values().stream())
                .flatMap(language -> Stream.ofNullable(language.get(channel)));
    }
}
