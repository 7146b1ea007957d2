package dev.barid.provider;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Values;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What {@code serves} or a sender narrows to. An empty set is all. */
public record Selector(
        Set<String> tenants,
        Set<TrafficClass> classes,
        Set<String> countries,
        Set<String> apps,
        @Nullable Platform platform) {
    public static final Selector ALL = new Selector(Set.of(), Set.of(), Set.of(), Set.of(), null);

    public boolean matches(Traffic traffic) {
        return allows(tenants, traffic.tenant())
                && allows(classes, traffic.trafficClass())
                && allows(countries, traffic.country())
                && allows(apps, traffic.app())
                && (platform == null || platform == traffic.platform());
    }

    public boolean allowsTenant(String tenant) {
        return allows(tenants, tenant);
    }

    public Set<String> tenantsAmong(Set<String> all) {
        return tenants.isEmpty() ? all : tenants;
    }

    private static <T> boolean allows(Set<T> listed, @Nullable T value) {
        return listed.isEmpty() || (value != null && listed.contains(value));
    }

    public static Selector ofTenants(Field field, Set<String> knownTenants) {
        return new Selector(
                read(field.restriction("tenants"), Values.oneOf(knownTenants)), Set.of(), Set.of(), Set.of(), null);
    }

    static Selector read(Field field, Channel channel, @Nullable Platform platform, Set<String> knownTenants) {
        return new Selector(
                read(field.restriction("tenants"), Values.oneOf(knownTenants)),
                read(field.restriction("classes"), Values.among(TrafficClass.OF_MESSAGES)),
                channel == Channel.SMS ? read(field.restriction("countries"), Values::country) : Set.of(),
                channel == Channel.PUSH ? read(field.restriction("apps"), Values::callersId) : Set.of(),
                platform);
    }

    private static <T> Set<T> read(Field list, Function<String, T> parser) {
        if (list.present() && list.items().isEmpty()) {
            list.fault("must not be empty; leave the key out for all");
        }
        return Set.copyOf(list.list(parser));
    }
}
