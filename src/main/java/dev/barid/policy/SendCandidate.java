package dev.barid.policy;

import dev.barid.catalog.QuietHours;
import dev.barid.catalog.SendingRules;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that the rules of {@link SendPolicy} know about a delivery. {@code delivery.PolicyInputs} fills it in.
 *
 * @param allowedCountries empty for all
 * @param outsideRehearsal its tenant is rehearsing, and has not listed this recipient
 * @param jitter from 0 to just under 1, and always the same for one delivery
 */
public record SendCandidate(
        SendingRules rules,
        Instant expiresAt,
        ConsentStatus consent,
        boolean outsideRehearsal,
        @Nullable String country,
        Set<String> allowedCountries,
        @Nullable QuietHours quietHours,
        ZoneId zone,
        double jitter) {}
