package dev.barid.api.auth;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Limits how fast an operator's password can be guessed on this node. A lockout could keep the real operator out too, so
 * it applies only to the address that guessed, and only if the password is short.
 */
final class LoginThrottle {
    private static final Logger LOG = LoggerFactory.getLogger(LoginThrottle.class);

    /** A metrics scraper with an outdated password fails less often than this. */
    private static final int MAX_FAILURES = 10;

    private static final Duration WINDOW = Duration.ofMinutes(1);

    /** A password this long is taken to be beyond guessing. The generated one is longer. */
    private static final int SAFE_LENGTH = 20;

    private record Key(String user, String address) {}

    private record Failures(int count, Instant until) {}

    private final Cache<Key, Failures> failuresByKey =
            Caffeine.newBuilder().maximumSize(10_000).build();
    private final Clock clock;

    LoginThrottle(Clock clock) {
        this.clock = clock;
    }

    /** Counts and decides in one step, so that parallel guesses gain nothing. A right password resets no count. */
    synchronized boolean admit(Operator operator, String address, boolean isRightPassword) {
        if (operator.password().value().length() >= SAFE_LENGTH) {
            return isRightPassword;
        }
        var key = new Key(operator.user(), address);
        Instant now = clock.instant();
        Failures failures = failuresByKey.getIfPresent(key);
        if (failures == null || !now.isBefore(failures.until())) {
            failures = new Failures(0, now.plus(WINDOW));
        }
        if (failures.count() == MAX_FAILURES) {
            return false;
        }
        if (!isRightPassword) {
            failuresByKey.put(key, new Failures(failures.count() + 1, failures.until()));
            if (failures.count() + 1 == MAX_FAILURES) {
                Instant until = failures.until();
                LOG.warn(
                        "Too many wrong passwords for {} from {}, which is refused until {}",
                        key.user(),
                        address,
                        until);
            }
        }
        return isRightPassword;
    }
}
