package dev.barid.infra.route;

import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One route, to be made from a template in {@code routes/}.
 *
 * @param beans creates the beans that the template names, just before the route is added
 * @param madeFor the settings that those beans hold. When a reload changes them, the route is replaced
 * @param removedLate whether the route stays for a while after a reload has dropped it, for the work in progress
 */
public record TemplatedRoute(
        String template,
        String id,
        Map<String, Object> parameters,
        Supplier<Map<String, Object>> beans,
        @Nullable Object madeFor,
        boolean removedLate) {

    public static TemplatedRoute of(String template, String id, Map<String, Object> parameters) {
        return new TemplatedRoute(template, id, parameters, Map::of, null, false);
    }

    public TemplatedRoute withBeans(Supplier<Map<String, Object>> ownBeans) {
        return new TemplatedRoute(template, id, parameters, ownBeans, madeFor, removedLate);
    }

    public TemplatedRoute madeFor(Object settings) {
        return new TemplatedRoute(template, id, parameters, beans, settings, removedLate);
    }

    public TemplatedRoute withLateRemoval() {
        return new TemplatedRoute(template, id, parameters, beans, madeFor, true);
    }
}
