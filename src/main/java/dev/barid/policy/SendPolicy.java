package dev.barid.policy;

import dev.barid.catalog.QuietHours;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** Asked at release and again at the claim, for first tries, retries, replays and fallbacks alike. */
public final class SendPolicy {
    private static final Duration MOST_JITTER = Duration.ofMinutes(10);

    /** The first that objects decides. */
    private static final List<BiFunction<Candidate, Instant, Optional<Ruling>>> RULES = List.of(
            SendPolicy::optOut,
            SendPolicy::erasure,
            SendPolicy::expiry,
            SendPolicy::optIn,
            SendPolicy::endpoint,
            SendPolicy::country,
            SendPolicy::rehearsal,
            SendPolicy::quietHours);

    private SendPolicy() {}

    /** Empty if it may be sent now. */
    public static Optional<Ruling> rule(Candidate candidate, Instant now) {
        return RULES.stream()
                .flatMap(rule -> rule.apply(candidate, now).stream())
                .findFirst();
    }

    private static Optional<Ruling> optOut(Candidate candidate, Instant now) {
        return Ruling.stopIf(candidate.permission().refuses(candidate.rules()), Objection.OPTED_OUT);
    }

    private static Optional<Ruling> erasure(Candidate candidate, Instant now) {
        return Ruling.stopIf(candidate.permission().erased(), Objection.CANCELLED);
    }

    private static Optional<Ruling> expiry(Candidate candidate, Instant now) {
        return Ruling.stopIf(!now.isBefore(candidate.expiresAt()), Objection.EXPIRED);
    }

    private static Optional<Ruling> optIn(Candidate candidate, Instant now) {
        return Ruling.stopIf(candidate.permission().lacksYesTo(candidate.rules()), Objection.NOT_OPTED_IN);
    }

    private static Optional<Ruling> endpoint(Candidate candidate, Instant now) {
        return Ruling.stopIf(candidate.permission().inactive(), Objection.ENDPOINT_INACTIVE);
    }

    private static Optional<Ruling> country(Candidate candidate, Instant now) {
        String country = candidate.country();
        Set<String> allowed = candidate.allowedCountries();
        return Ruling.stopIf(
                country != null && !allowed.isEmpty() && !allowed.contains(country), Objection.COUNTRY_NOT_ALLOWED);
    }

    private static Optional<Ruling> rehearsal(Candidate candidate, Instant now) {
        return Ruling.stopIf(candidate.outsideRehearsal(), Objection.REHEARSAL);
    }

    private static Optional<Ruling> quietHours(Candidate candidate, Instant now) {
        QuietHours hours = candidate.quietHours();
        if (hours == null || !candidate.rules().heedsQuietHours() || !hours.cover(now, candidate.zone())) {
            return Optional.empty();
        }
        Instant end = hours.endAfter(now, candidate.zone());
        if (!end.isBefore(candidate.expiresAt())) {
            return Optional.of(new Ruling(Objection.QUIET_HOURS, null));
        }
        // A night's messages must not all leave in one second, and a short wait has gathered few.
        Duration room = Collections.min(List.of(
                MOST_JITTER,
                Duration.between(now, end).dividedBy(10),
                Duration.between(end, candidate.expiresAt()).dividedBy(2)));
        Instant jittered = end.plusMillis((long) (room.toMillis() * candidate.luck()));
        return Optional.of(new Ruling(Objection.QUIET_HOURS, hours.cover(jittered, candidate.zone()) ? end : jittered));
    }
}
