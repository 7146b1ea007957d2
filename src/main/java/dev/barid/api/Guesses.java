package dev.barid.api;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Bounds how fast an operator's password can be guessed on this node. Whatever turns a guesser away could turn the
 * operator away too, so it holds only for the guesser's address, and only where the password is short.
 */
final class Guesses {
    private static final Logger LOG = LoggerFactory.getLogger(Guesses.class);

    /** More than a scraper with an outdated password gets wrong. */
    private static final int MOST_WRONG = 10;

    private static final Duration WINDOW = Duration.ofMinutes(1);

    /** A password this long is taken to be beyond guessing. The generated one is longer. */
    private static final int SAFE_LENGTH = 20;

    private record Guesser(String user, String address) {}

    private record Tally(int wrong, Instant until) {}

    private final Cache<Guesser, Tally> tallies =
            Caffeine.newBuilder().maximumSize(10_000).build();
    private final Clock clock;

    Guesses(Clock clock) {
        this.clock = clock;
    }

    /** Counts and decides in one step, so that guesses sent together gain nothing. A right one clears no count. */
    synchronized boolean admit(Operator operator, String address, boolean right) {
        if (operator.password().value().length() >= SAFE_LENGTH) {
            return right;
        }
        var guesser = new Guesser(operator.user(), address);
        Instant now = clock.instant();
        Tally tally = tallies.getIfPresent(guesser);
        if (tally == null || !now.isBefore(tally.until())) {
            tally = new Tally(0, now.plus(WINDOW));
        }
        if (tally.wrong() == MOST_WRONG) {
            return false;
        }
        if (!right) {
            tallies.put(guesser, new Tally(tally.wrong() + 1, tally.until()));
            if (tally.wrong() + 1 == MOST_WRONG) {
                LOG.warn(
                        "Too many wrong passwords for {} from {}, which is refused until {}",
                        operator.user(),
                        address,
                        tally.until());
            }
        }
        return right;
    }
}
