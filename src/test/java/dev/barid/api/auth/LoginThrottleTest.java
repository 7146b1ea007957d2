package dev.barid.api.auth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Secret;
import dev.barid.testing.TestClock;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LoginThrottleTest {
    private static final Operator ANA = operator("ana", new Secret("short"));
    private static final String HERE = "192.0.2.1";

    private final TestClock clock = new TestClock(Instant.EPOCH);
    private final LoginThrottle throttle = new LoginThrottle(clock);

    private static Operator operator(String user, Secret password) {
        return new Operator(user, password, Operator.Role.ADMIN, Set.of());
    }

    private void guessWrong(Operator operator, int times) {
        for (int i = 0; i < times; i++) {
            assertThat(throttle.admit(operator, HERE, false)).isFalse();
        }
    }

    @Test
    void theTenthWrongPasswordEndsAllTriesUntilAMinuteAfterTheFirst() {
        guessWrong(ANA, 9);
        assertThat(throttle.admit(ANA, HERE, true)).isTrue();

        clock.advance(Duration.ofSeconds(59));
        guessWrong(ANA, 1);
        assertThat(throttle.admit(ANA, HERE, true)).isFalse();
        guessWrong(ANA, 20);

        clock.advance(Duration.ofSeconds(1));
        assertThat(throttle.admit(ANA, HERE, true)).isTrue();
    }

    @Test
    void guessesKeepOutNoOtherAddressAndNoOtherOperator() {
        guessWrong(ANA, 20);

        assertThat(throttle.admit(ANA, "192.0.2.2", true)).isTrue();
        assertThat(throttle.admit(operator("ben", new Secret("short")), HERE, true))
                .isTrue();
    }

    @Test
    void nobodyCanKeepOutAnOperatorWithAGeneratedPassword() {
        Operator admin = operator("admin", Secret.random());

        guessWrong(admin, 20);

        assertThat(throttle.admit(admin, HERE, true)).isTrue();
    }
}
