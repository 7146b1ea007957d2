package dev.barid.queue;

import java.time.Instant;

/**
 * One claim of work for calls to an account.
 *
 * @param id the fencing number: a result counts as awaited only while its work has this lease
 */
public record Lease(long id, String account, Instant claimedAt) {}
