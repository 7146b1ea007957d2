package dev.barid.delivery;

import java.time.Instant;

/**
 * A delivery's latest claim.
 *
 * @param contentHash lets a look-up recognise the message after its secrets are wiped
 */
public record Claim(String account, String sender, String contentHash, Instant at) {}
