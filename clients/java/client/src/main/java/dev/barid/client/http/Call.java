package dev.barid.client.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.barid.client.model.NotificationRequest;
import java.net.URLEncoder;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A request that is being put together.
 *
 * @param body a model, or the {@code Path} of a file to upload
 * @param requestId set for a notification
 */
public record Call(
        Transport transport,
        String method,
        String path,
        Map<String, String> query,
        @Nullable Object body,
        @Nullable String requestId) {
    private static final Set<String> NOT_SEGMENTS = Set.of("", ".", "..");

    public static Call of(Transport transport, String method, String path) {
        return new Call(transport, method, path, Map.of(), null, null);
    }

    public Call path(String name, Object value) {
        String text = Objects.requireNonNull(value, name).toString();
        if (NOT_SEGMENTS.contains(text)) {
            throw new IllegalArgumentException(name + " must not be empty or only dots, as that names another path.");
        }
        return new Call(transport, method, path.replace("{" + name + "}", encode(text)), query, body, requestId);
    }

    public Call query(String name, @Nullable Object value) {
        var changed = new LinkedHashMap<>(query);
        if (value == null) {
            changed.remove(name);
        } else {
            // OffsetDateTime.toString() leaves out zero seconds, which RFC 3339 requires.
            changed.put(
                    name,
                    value instanceof OffsetDateTime time
                            ? DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time)
                            : value.toString());
        }
        return new Call(transport, method, path, changed, body, requestId);
    }

    public Call body(@Nullable Object content) {
        if (content instanceof NotificationRequest request) {
            // The id goes into a copy. In the caller's object, it would turn its next use into a repeat.
            String id = Objects.requireNonNullElseGet(
                    request.getRequestId(), () -> UUID.randomUUID().toString());
            ObjectNode copy = Json.MAPPER.valueToTree(request);
            return new Call(transport, method, path, query, copy.put("request_id", id), id);
        }
        return new Call(transport, method, path, query, content, null);
    }

    /** Sends each field, such as {@code phone} or {@code attributes.plan}, as null. A model leaves its own nulls out. */
    public Call clear(String... fields) {
        if (fields.length == 0) {
            return this;
        }
        ObjectNode patch = body == null ? Json.MAPPER.createObjectNode() : Json.MAPPER.valueToTree(body);
        for (String field : fields) {
            int dot = field.indexOf('.');
            ObjectNode holder = dot < 0 ? patch : patch.withObjectProperty(field.substring(0, dot));
            String name = field.substring(dot + 1);
            if (holder.hasNonNull(name)) {
                throw new IllegalArgumentException(field + " cannot be both set and cleared.");
            }
            holder.putNull(name);
        }
        return body(patch);
    }

    public <T> T execute(Class<T> type) {
        return transport.execute(this, type);
    }

    /** Only a missing cursor ends a list. A page may be empty although more follow. */
    public <P, T> Stream<T> stream(
            Class<P> pageType, Function<P, List<T>> itemsOf, Function<P, @Nullable String> cursorOf) {
        var items = new Spliterators.AbstractSpliterator<T>(Long.MAX_VALUE, Spliterator.ORDERED) {
            private Iterator<T> rest = Collections.emptyIterator();
            private @Nullable Call next = Call.this;

            @Override
            public boolean tryAdvance(Consumer<? super T> action) {
                while (!rest.hasNext()) {
                    if (next == null) {
                        return false;
                    }
                    P page = next.execute(pageType);
                    String cursor = cursorOf.apply(page);
                    rest = itemsOf.apply(page).iterator();
                    next = cursor == null ? null : query("cursor", cursor);
                }
                action.accept(rest.next());
                return true;
            }
        };
        return StreamSupport.stream(items, false);
    }

    /** Whether a second attempt does no harm if the first took effect. */
    boolean isIdempotent() {
        return !method.equals("POST") || requestId != null;
    }

    String pathAndQuery() {
        return query.isEmpty()
                ? path
                : query.entrySet().stream()
                        .map(entry -> entry.getKey() + "=" + encode(entry.getValue()))
                        .collect(joining("&", path + "?", ""));
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
