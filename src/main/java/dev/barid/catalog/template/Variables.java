package dev.barid.catalog.template;

import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that a template can name: the parameters, {@code tenant}, {@code user}, {@code unsubscribe_url} and {@code unread_count}. */
public record Variables(
        Params params,
        Map<String, String> tenant,
        Params attributes,
        String unsubscribeUrl,
        Supplier<Object> unreadCount) {
    /** A guest has no profile, so an attribute that is not there is empty, and no fault. */
    record Attributes(Params values) {
        Object valueOf(String name) {
            return values.values().getOrDefault(name, "");
        }
    }

    @Nullable
    Object valueOf(String name) {
        if (name.equals(Renderer.TENANT)) {
            return tenant;
        }
        Object value = params.values().get(name);
        if (value == null && name.equals(Renderer.USER)) {
            return new Attributes(attributes);
        }
        if (value == null && name.equals(Renderer.UNREAD_COUNT)) {
            return unreadCount.get();
        }
        return value == null && name.equals(Renderer.UNSUBSCRIBE_URL) ? unsubscribeUrl : value;
    }

    @Override
    public String toString() {
        return "Variables";
    }
}
