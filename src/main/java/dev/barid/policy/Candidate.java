package dev.barid.policy;

import dev.barid.catalog.SendingRules;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What policy knows of a delivery that is about to be sent.
 *
 * @param allowedCountries empty for all
 * @param stoppedSenders the tenant's senders that the recipient has said STOP to
 * @param ownSenders those that this delivery could go out from, on any account
 */
public record Candidate(
        SendingRules rules,
        Instant expiresAt,
        @Nullable String country,
        Set<String> allowedCountries,
        Set<String> stoppedSenders,
        Set<String> ownSenders) {}
