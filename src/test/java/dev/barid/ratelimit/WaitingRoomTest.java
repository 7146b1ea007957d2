package dev.barid.ratelimit;

import static dev.barid.catalog.TrafficClass.BULK;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class WaitingRoomTest {
    private final AtomicLong time = new AtomicLong(BudgetSimulation.SECOND);
    private final PermitQueue room = new PermitQueue(BudgetSimulation.slots(8), true, time::get);

    private void stock(int permits) {
        room.stock(Map.of(BULK, permits), Map.of(BULK, Collections.nCopies(permits, time.get())));
    }

    @Test
    void aCallerTakesWhatIsThereAndNoMoreThanItHasSlotsFor() {
        stock(2);
        assertThat(room.await(BULK, 100, true, Duration.ZERO)).hasSize(2);

        stock(50);
        assertThat(room.await(BULK, 100, true, Duration.ZERO)).hasSize(3);
        assertThat(room.await(BULK, 100, true, Duration.ZERO)).isEmpty();

        room.free(BULK, 1);
        assertThat(room.await(BULK, 100, true, Duration.ZERO)).hasSize(1);
    }

    @Test
    void aPermitThatWasNotUsedInTimeLapses() {
        stock(5);

        time.addAndGet(RateLimitState.GRACE + 1);

        assertThat(room.await(BULK, 5, true, Duration.ZERO)).isEmpty();
        assertThat(room.inFlight(BULK)).isZero();
    }

    @Test
    void onlyWhatHasASlotIsBooked() throws InterruptedException {
        CompletableFuture<List<Long>> waiter =
                CompletableFuture.supplyAsync(() -> room.await(BULK, 100, true, Duration.ofMinutes(1)));

        assertThat(room.awaitDemand(0)).isEqualTo(Map.of(BULK, 5));
        stock(5);

        assertThat(waiter.join()).hasSize(5);
    }

    private void lapse(int calls) {
        for (int call = 0; call < calls; call++) {
            assertThat(room.await(BULK, 1, false, Duration.ZERO)).isEmpty();
        }
    }

    @Test
    void whilePermitsLapseInRunsAStockIsKeptOfWhichAClaimLeavesTheOlderHalf() throws InterruptedException {
        lapse(25);
        assertThat(room.awaitDemand(0).get(BULK)).isGreaterThan(1_000);
        long now = time.get();
        room.stock(Map.of(BULK, 4), Map.of(BULK, List.of(now, now + 1, now + 2, now + 3)));

        assertThat(room.await(BULK, 100, true, Duration.ZERO)).containsExactly(now + 2, now + 3);
        assertThat(room.await(BULK, 1, false, Duration.ZERO)).containsExactly(now);
    }

    @Test
    void neitherAFewLapsesNorOldOnesKeepAStock() throws InterruptedException {
        lapse(25);
        time.addAndGet(BudgetSimulation.SECOND);
        lapse(24);
        CompletableFuture<List<Long>> waiter =
                CompletableFuture.supplyAsync(() -> room.await(BULK, 2, true, Duration.ofMinutes(1)));

        assertThat(room.awaitDemand(0)).isEqualTo(Map.of(BULK, 2));
        stock(2);
        assertThat(waiter.join()).hasSize(2);
    }

    @Test
    void permitsThatNobodyCameForAreGivenBackThoughNothingElseHappens() throws InterruptedException {
        stock(5);
        time.addAndGet(RateLimitState.GRACE + 1);

        assertThat(room.awaitDemand(0)).isEmpty();
        assertThat(room.takeUnused()).hasSize(5);
    }
}
