package dev.barid.provider;

import dev.barid.catalog.TrafficClass;
import org.jspecify.annotations.Nullable;

/** What an account and its sender are chosen by. Only a phone number has a country, and only a device the last two. */
public record Traffic(
        String tenant,
        TrafficClass trafficClass,
        @Nullable String country,
        @Nullable Platform platform,
        @Nullable String app) {
    public Traffic(String tenant, TrafficClass trafficClass, @Nullable String country) {
        this(tenant, trafficClass, country, null, null);
    }
}
