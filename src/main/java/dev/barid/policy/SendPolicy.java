package dev.barid.policy;

import dev.barid.catalog.SendingRules;
import dev.barid.catalog.TrafficClass;
import java.time.Clock;
import java.util.Collections;
import java.util.Optional;

/** Asked at release and again at the claim, for first tries, retries, replays and fallbacks alike. */
public record SendPolicy(Clock clock) {
    public Optional<Objection> objectionTo(Candidate candidate) {
        if (hasOptedOut(candidate)) {
            return Optional.of(Objection.OPTED_OUT);
        }
        if (!clock.instant().isBefore(candidate.expiresAt())) {
            return Optional.of(Objection.EXPIRED);
        }
        return isCountryAllowed(candidate) ? Optional.empty() : Optional.of(Objection.COUNTRY_NOT_ALLOWED);
    }

    /** A STOP to any number ends marketing on every account. Transactional work ends only by a STOP to its own sender. */
    private static boolean hasOptedOut(Candidate candidate) {
        if (candidate.rules().exemptFrom().contains(SendingRules.Exemption.OPT_OUT)) {
            return false;
        }
        return candidate.rules().trafficClass() == TrafficClass.TRANSACTIONAL
                ? !Collections.disjoint(candidate.stoppedSenders(), candidate.ownSenders())
                : !candidate.stoppedSenders().isEmpty();
    }

    private static boolean isCountryAllowed(Candidate candidate) {
        String country = candidate.country();
        return country == null
                || candidate.allowedCountries().isEmpty()
                || candidate.allowedCountries().contains(country);
    }
}
