package dev.barid.infra.route;

import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One route, to be made from a template in {@code routes/}.
 *
 * @param beans creates the beans that the template names, just before the route is added
 * @param madeFor the settings that those beans hold. When a reload changes them, the route is replaced
 */
public record TemplatedRoute(
        String template,
        String id,
        Map<String, Object> parameters,
        Supplier<Map<String, Object>> beans,
        @Nullable Object madeFor) {

    public static TemplatedRoute of(String template, String id, Map<String, Object> parameters) {
        return new TemplatedRoute(template, id, parameters, Map::of, null);
    }

    public TemplatedRoute withBeans(Supplier<Map<String, Object>> ownBeans) {
        return new TemplatedRoute(template, id, parameters, ownBeans, madeFor);
    }

    public TemplatedRoute madeFor(Object settings) {
        return new TemplatedRoute(template, id, parameters, beans, settings);
    }
}
