package dev.barid.dispatch.capacity;

import dev.barid.catalog.TrafficClass;

/** The right to make one call at one time, by the database's clock in nanoseconds. */
public record Permit(TrafficClass trafficClass, long time) {}
