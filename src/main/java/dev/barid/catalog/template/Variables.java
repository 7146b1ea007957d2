package dev.barid.catalog.template;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that a template can name: the parameters, {@code tenant} and {@code unsubscribe_url}. */
public record Variables(Params params, Map<String, String> tenant, String unsubscribeUrl) {
    @Nullable
    Object valueOf(String name) {
        if (name.equals(Renderer.TENANT)) {
            return tenant;
        }
        Object value = params.values().get(name);
        return value == null && name.equals(Renderer.UNSUBSCRIBE_URL) ? unsubscribeUrl : value;
    }

    @Override
    public String toString() {
        return "Variables";
    }
}
