package dev.barid.provider;

import dev.barid.catalog.TrafficClass;
import org.jspecify.annotations.Nullable;

/** What an account and its sender are chosen by. Only a phone number has a country. */
public record Traffic(
        String tenant, TrafficClass trafficClass, @Nullable String country) {}
