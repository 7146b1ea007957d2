package dev.barid.account;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.message.PushPlatform;
import dev.barid.provider.spi.message.RoutingAttributes;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The traffic that an account's {@code serves}, or an entry of its {@code senders}, takes. An empty set takes all. */
public record RoutingFilter(
        Set<String> tenants,
        Set<TrafficClass> classes,
        Set<String> countries,
        Set<String> apps,
        @Nullable PushPlatform platform) {
    public static final RoutingFilter ALL = new RoutingFilter(Set.of(), Set.of(), Set.of(), Set.of(), null);

    public boolean matches(RoutingAttributes routing) {
        return allows(tenants, routing.tenant())
                && allows(classes, routing.trafficClass())
                && allows(countries, routing.country())
                && allows(apps, routing.app())
                && (platform == null || platform == routing.platform());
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

    static RoutingFilter ofTenants(Field field, Set<String> knownTenants) {
        return new RoutingFilter(
                read(field.nonEmptyAt("tenants"), Parsers.oneOf(knownTenants)), Set.of(), Set.of(), Set.of(), null);
    }

    static RoutingFilter read(Field field, Channel channel, @Nullable PushPlatform platform, Set<String> knownTenants) {
        return new RoutingFilter(
                read(field.nonEmptyAt("tenants"), Parsers.oneOf(knownTenants)),
                read(field.nonEmptyAt("classes"), Parsers.among(TrafficClass.OF_MESSAGES)),
                channel == Channel.SMS ? read(field.nonEmptyAt("countries"), Parsers::country) : Set.of(),
                channel == Channel.PUSH ? read(field.nonEmptyAt("apps"), Parsers::externalId) : Set.of(),
                platform);
    }

    private static <T> Set<T> read(Field list, Function<String, T> parser) {
        list.rejectIf(list.isPresent() && list.items().isEmpty(), "must not be empty; leave the key out for all");
        return Set.copyOf(list.list(parser));
    }
}
