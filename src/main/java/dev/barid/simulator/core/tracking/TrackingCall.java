package dev.barid.simulator.core.tracking;

import java.time.Instant;
import java.util.List;

/**
 * One request as a tracking provider saw it, and an entry of {@code GET calls}.
 *
 * @param at when the request arrived, by the simulator's clock
 * @param endpoint the provider's name for it, such as 17TRACK's {@code stoptrack} or AfterShip's {@code create}
 * @param numbers those that the request named, directly or by an id
 * @param status the HTTP status of the answer; 0 when the caller gets none
 * @param registered the numbers that this call newly registered
 */
public record TrackingCall(Instant at, String endpoint, List<String> numbers, int status, List<String> registered) {}
