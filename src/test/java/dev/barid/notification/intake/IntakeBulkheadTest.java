package dev.barid.notification.intake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.barid.infra.input.Problem;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class IntakeBulkheadTest {
    private final IntakeBulkhead bulkhead = new IntakeBulkhead();

    /** Each request starts the next, so that all are under way at once. */
    private int runAtOnce(int requests) {
        return requests == 0 ? 0 : bulkhead.run(() -> runAtOnce(requests - 1) + 1);
    }

    @Test
    void theRequestOverTheLimitIsToldToRetryAndFailedRequestsFreeTheirPlaces() {
        assertThatExceptionOfType(Problem.class)
                .isThrownBy(() -> runAtOnce(129))
                .satisfies(problem -> {
                    assertThat(problem.code()).isEqualTo(Problem.Code.TOO_MANY_REQUESTS);
                    assertThat(problem.retryAfter()).isEqualTo(Duration.ofSeconds(1));
                });

        assertThat(runAtOnce(128)).isEqualTo(128);
    }

    @Test
    void aRequestThatWaitsForItsCommitKeepsItsPlaceUntilThatEndsEitherWay() {
        var commit = new CompletableFuture<Integer>();
        CompletableFuture<Integer> result = bulkhead.runAsync(() -> commit);
        assertThatExceptionOfType(Problem.class).isThrownBy(() -> runAtOnce(128));

        commit.completeExceptionally(new IllegalStateException("outage"));

        assertThat(result).isCompletedExceptionally();
        assertThat(runAtOnce(128)).isEqualTo(128);
    }
}
