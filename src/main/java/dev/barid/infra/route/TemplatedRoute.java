package dev.barid.infra.route;

import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One route, to be made from a template in {@code routes/}.
 *
 * @param beans what the template refers to by name, made when the route is
 * @param madeFor what those beans hold. When it changes, the route is made anew
 * @param removedLate whether work that is under way still needs the route for a while after it is no longer wanted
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
