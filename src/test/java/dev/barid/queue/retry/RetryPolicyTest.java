package dev.barid.queue.retry;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.TrafficClass;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.queue.AccountOrder;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryPolicyTest {
    private static final Instant NOW = Instant.parse("2027-01-04T09:00:00Z");
    private static final Instant TOMORROW = NOW.plus(Duration.ofDays(1));
    private static final AccountOrder BOTH = AccountOrder.parse("first,second");
    private static final AccountOrder NONE = null;

    private final Random random = new Random(1);

    private RetryPolicy.Next next(
            boolean repeatsUnknown, AttemptCounts before, CallOutcome.Failed failed, AccountOrder untried) {
        return new RetryPolicy(Backoff.of(TrafficClass.BULK), 3, repeatsUnknown)
                .after(
                        failed.failure(),
                        before.plusCalls(1).after(failed, false, NOW),
                        new RetryPolicy.Choices("first", false, false, untried, BOTH),
                        NOW,
                        TOMORROW,
                        random);
    }

    private static String describe(RetryPolicy.Next next) {
        return next instanceof RetryPolicy.Retry retry
                ? retry.accounts() + (retry.at().isAfter(NOW) ? " later" : " now")
                : next.getClass().getSimpleName();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            THROTTLED        | false | second now
            UNAVAILABLE      | false | second now
            ACCOUNT_INCIDENT | false | second now
            SERVER_ERROR     | false | AwaitNews
            SERVER_ERROR     | true  | second now
            NO_ANSWER        | false | AwaitNews
            NO_ANSWER        | true  | second now
            """)
    void onlyWhatWasNotSentFailsOverUnlessTheRiskIsAccepted(Failure failure, boolean repeatsUnknown, String next) {
        assertThat(describe(
                        next(repeatsUnknown, AttemptCounts.NONE, failure.outcome("x"), AccountOrder.only("second"))))
                .isEqualTo(next);
    }

    @Test
    void workThatMayHaveArrivedStaysWithItsAccountWhateverFailsNext() {
        assertThat(describe(next(
                        false,
                        new AttemptCounts(1, 1, 0, true, null),
                        Failure.UNAVAILABLE.outcome("x"),
                        AccountOrder.only("second"))))
                .isEqualTo("first later");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            THROTTLED        | first,second later
            ACCOUNT_INCIDENT | first,second later
            UNAVAILABLE      | GiveUp
            SERVER_ERROR     | AwaitNews
            """)
    void onlyAProvidersFaultUsesUpTheLastAttempt(Failure failure, String next) {
        assertThat(describe(next(false, new AttemptCounts(2, 2, 0, false, null), failure.outcome("x"), NONE)))
                .isEqualTo(next);
    }

    @Test
    void oneMessageCannotPauseAHealthyAccountForEver() {
        assertThat(next(false, new AttemptCounts(4, 0, 4, false, null), Failure.ACCOUNT_INCIDENT.outcome("x"), NONE))
                .isInstanceOf(RetryPolicy.GiveUp.class);
    }

    @Test
    void workThatFailedTogetherComesBackEvenlySpread() {
        Map<Long, Long> bySecond = Stream.generate(
                        () -> Backoff.of(TrafficClass.BULK).after(5, Duration.ofDays(1), random))
                .limit(32_000)
                .collect(groupingBy(wait -> wait.minusMillis(1).toSeconds(), counting()));

        assertThat(bySecond)
                .hasSize(32)
                .allSatisfy((second, retries) -> assertThat(retries).isBetween(850L, 1_150L));
    }

    @Test
    void aLoginCodeThatServesAsTheTrialOfAnOutageKeepsItsAttemptsAndIsSoonDueAgain() {
        var policy = new RetryPolicy(Backoff.of(TrafficClass.TRANSACTIONAL), 3, false);
        var choices = new RetryPolicy.Choices("first", true, false, NONE, BOTH);
        AttemptCounts tries = AttemptCounts.NONE;

        for (int trial = 0; trial < 50; trial++) {
            tries = tries.plusCalls(1).after(Failure.UNAVAILABLE.outcome("503"), true, NOW);

            assertThat(policy.after(Failure.UNAVAILABLE, tries, choices, NOW, TOMORROW, random))
                    .isInstanceOfSatisfying(
                            RetryPolicy.Retry.class,
                            retry -> assertThat(retry.at()).isBeforeOrEqualTo(NOW.plusSeconds(10)));
        }
        assertThat(tries.after(Failure.SERVER_ERROR.outcome("500"), true, NOW).faults())
                .as("what may have been sent still counts")
                .isOne();
    }
}
