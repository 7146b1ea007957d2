package dev.barid.ratelimit;

import dev.barid.catalog.TrafficClass;
import org.jspecify.annotations.Nullable;

/**
 * A leased place in a budget's pace. It lets one call leave, from its time until the end of the grace period.
 *
 * @param trafficClass the class that it was leased for, or null for a spare token
 * @param reserved whether it is part of that class's reserve, so that a more urgent class may not take it
 */
record Token(long time, @Nullable TrafficClass trafficClass, int units, boolean reserved) {}
