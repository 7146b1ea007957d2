package dev.barid.provider.spi.message;

import dev.barid.catalog.TrafficClass;
import org.jspecify.annotations.Nullable;

/** What an account and its sender are chosen by. Only a phone number has a country, and only a device the last two. */
public record RoutingAttributes(
        String tenant,
        TrafficClass trafficClass,
        @Nullable String country,
        @Nullable PushPlatform platform,
        @Nullable String app) {
    public RoutingAttributes(String tenant, TrafficClass trafficClass, @Nullable String country) {
        this(tenant, trafficClass, country, null, null);
    }
}
