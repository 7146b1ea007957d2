package dev.barid.provider;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Values;
import java.util.Set;
import java.util.function.Function;

/** The {@code tenants}, {@code classes} and {@code countries} of {@code serves} or of a sender. An empty set is all. */
public record Selector(Set<String> tenants, Set<TrafficClass> classes, Set<String> countries) {
    static final Selector ALL = new Selector(Set.of(), Set.of(), Set.of());

    public boolean matches(Traffic traffic) {
        String country = traffic.country();
        return (tenants.isEmpty() || tenants.contains(traffic.tenant()))
                && (classes.isEmpty() || classes.contains(traffic.trafficClass()))
                && (countries.isEmpty() || (country != null && countries.contains(country)));
    }

    static Selector read(Field field, Channel channel, Set<String> knownTenants) {
        return new Selector(
                read(field.restriction("tenants"), Values.oneOf(knownTenants)),
                read(field.restriction("classes"), Values.oneOf(TrafficClass.class)),
                channel == Channel.SMS ? read(field.restriction("countries"), Values::country) : Set.of());
    }

    private static <T> Set<T> read(Field list, Function<String, T> parser) {
        if (list.present() && list.items().isEmpty()) {
            list.fault("must not be empty; leave the key out for all");
        }
        return Set.copyOf(list.list(parser));
    }
}
