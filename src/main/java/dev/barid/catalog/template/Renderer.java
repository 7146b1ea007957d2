package dev.barid.catalog.template;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.samskivert.mustache.BasicCollector;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.MustacheException;
import com.samskivert.mustache.Template;
import java.io.StringReader;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Renders Mustache templates. Values are only ever written, never read as a template. */
public final class Renderer {
    public static final String TENANT = "tenant";
    public static final String USER = "user";
    public static final String CONTENT = "content";

    /** A name such as {@code user.first_name}. Its group is the attribute. */
    public static final Pattern ATTRIBUTE = Pattern.compile(USER + "\\.(\\w+)");

    /** A name that a push may use. */
    public static final String UNREAD_COUNT = "unread_count";

    /** A name that every template may use. */
    public static final String UNSUBSCRIBE_URL = "unsubscribe_url";

    /** With its name, a header must fit a line of 998 characters. */
    private static final int MAX_HEADER_LENGTH = 900;
    /** The caller does the cache's upkeep, which would otherwise wake a pool's thread after every few reads. */
    private static final LoadingCache<MessageTemplate, Compiled> COMPILED =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build(Renderer::compile);

    private record Compiled(Map<MessagePart, Template> parts, Map<String, Template> data) {}

    private Renderer() {}

    /** @param channel the channel's name, for error messages */
    public static MessageContent render(
            String channel, MessageTemplate template, Variables context, boolean encodesLinks) {
        Params params = context.params();
        Compiled compiled = COMPILED.get(template);
        var parts = new EnumMap<MessagePart, String>(MessagePart.class);
        var data = new TreeMap<String, String>();
        compiled.parts().forEach((part, mustache) -> {
            try {
                parts.put(part, render(mustache, context, part.syntax(), part.maxLength(), encodesLinks));
            } catch (RenderFailure e) {
                throw describe(e, channel + " " + part, template.parts().get(part), params);
            }
        });
        boolean isMail = parts.containsKey(MessagePart.SUBJECT);
        compiled.data().forEach((key, mustache) -> {
            try {
                data.put(
                        key,
                        isMail
                                ? render(mustache, context, PartSyntax.SETTING, MAX_HEADER_LENGTH, encodesLinks)
                                : render(
                                        mustache, context, PartSyntax.DATA, MessagePart.URL.maxLength(), encodesLinks));
            } catch (RenderFailure e) {
                throw describe(
                        e,
                        channel + (isMail ? " headers." : " data.") + key,
                        template.data().get(key),
                        params);
            }
        });
        // Only an optional part can be empty.
        parts.values().removeIf(String::isEmpty);
        return new MessageContent(parts, data);
    }

    private static RenderFailure describe(RenderFailure failure, String field, @Nullable String source, Params params) {
        return new RenderFailure(
                "the " + field + " " + failure.reason(), likeliestParam(failure, requireNonNull(source), params));
    }

    /** Among the parameters that the template uses, the one with the line break, or else the longest. */
    private static @Nullable String likeliestParam(RenderFailure failure, String source, Params params) {
        if (failure.reason().equals(LinkEncoder.CHANGES_HOST)) {
            return null;
        }
        Comparator<String> bySuspicion = Comparator.<String, Boolean>comparing(
                        value -> failure.reason().equals(PartSyntax.HAS_LINE_BREAK)
                                && PartSyntax.LINE_BREAK.matcher(value).find())
                .thenComparingInt(String::length);
        return params.values().entrySet().stream()
                .filter(param -> !param.getKey().equals(UNSUBSCRIBE_URL))
                .filter(param -> Pattern.compile("\\{\\{\\W*" + param.getKey() + "\\s*}}")
                        .matcher(source)
                        .find())
                .max(comparing(param -> param.getValue().toString(), bySuspicion))
                .map(Map.Entry::getKey)
                .orElse(null);
    }

    private static String render(
            Template template, Variables context, PartSyntax syntax, int maxLength, boolean encodesLinks) {
        var out = new PartWriter(syntax, maxLength, encodesLinks);
        try {
            template.execute(context, out);
        } catch (MustacheException.Context e) {
            throw new RenderFailure("has no value for {{" + e.key + "}}");
        }
        return syntax.finish(out.toString());
    }

    private static Compiled compile(MessageTemplate template) {
        var compiled = new EnumMap<MessagePart, Template>(MessagePart.class);
        template.parts().forEach((part, source) -> compiled.put(part, compile(source)));
        String layout = template.layout();
        if (layout != null) {
            // The layout includes the content as a partial, so rendered text is never parsed again.
            String content = requireNonNull(template.parts().get(MessagePart.HTML));
            compiled.put(
                    MessagePart.HTML,
                    compiler().withLoader(name -> new StringReader(content)).compile(layout));
        }
        return new Compiled(
                compiled,
                template.data().entrySet().stream()
                        .collect(toMap(Map.Entry::getKey, entry -> compile(entry.getValue()))));
    }

    public static Template compile(String source) {
        return compiler().compile(source);
    }

    /** Escaping is left to {@link PartWriter}, so that triple braces cannot switch it off. */
    private static Mustache.Compiler compiler() {
        return Mustache.compiler()
                .escapeHTML(false)
                .withCollector(new PlainData())
                .withFormatter(value -> {
                    if (!(value instanceof String)
                            && (value instanceof Map
                                    || value instanceof Collection
                                    || value instanceof Variables
                                    || value instanceof Variables.Attributes)) {
                        throw new RenderFailure("would show a list or an object where text belongs");
                    }
                    return PartWriter.VALUE_MARK + value;
                });
    }

    /** Reads maps and lists, never Java methods. An empty text and a spreadsheet's FALSE count as false. */
    private static final class PlainData extends BasicCollector {
        @Override
        public Iterator<?> toIterator(Object value) {
            // A section on a list item's own field of that name must stay false where the item lacks it.
            return value instanceof Variables.Attributes || (value instanceof String text && Params.countsAsFalse(text))
                    ? Collections.emptyIterator()
                    : super.toIterator(value);
        }

        /** JMustache throws on the empty name before the dot in {@code {{.x}}}. */
        @Override
        public Mustache.@Nullable VariableFetcher createFetcher(Object context, String name) {
            if (name.isEmpty()) {
                return null;
            }
            if (context instanceof FormattedValue) {
                return (value, field) ->
                        requireNonNullElse(((FormattedValue) value).fields().apply(field), Template.NO_FETCHER_FOUND);
            }
            if (context instanceof Variables.Attributes) {
                return (user, attribute) -> ((Variables.Attributes) user).valueOf(attribute);
            }
            return context instanceof Variables ? PlainData::fetchVariable : super.createFetcher(context, name);
        }

        private static Object fetchVariable(Object variables, String name) {
            return requireNonNullElse(((Variables) variables).valueOf(name), Template.NO_FETCHER_FOUND);
        }

        @Override
        public <K, V> Map<K, V> createFetcherCache() {
            return new ConcurrentHashMap<>();
        }
    }
}
