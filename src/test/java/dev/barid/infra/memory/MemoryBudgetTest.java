package dev.barid.infra.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
    private static final long MB = 1 << 20;

    private final MemoryBudget budget = new MemoryBudget(100 * MB);

    private Optional<MemoryBudget.Reservation> reserve(long bytes) {
        return budget.reserve(bytes, Duration.ZERO);
    }

    private long howManyFit(long bytes) {
        return Stream.generate(() -> reserve(bytes))
                .takeWhile(Optional::isPresent)
                .count();
    }

    @Test
    void largeWorkLeavesRoomForSmallerWork() {
        assertThat(howManyFit(20 * MB)).isEqualTo(4);
        assertThat(howManyFit(MB)).isEqualTo(19);
        assertThat(reserve(10_000)).isPresent();
    }

    @Test
    void workThatIsLargerThanTheBudgetRunsOneAtATime() {
        MemoryBudget.Reservation first = reserve(500 * MB).orElseThrow();
        assertThat(reserve(500 * MB)).isEmpty();

        first.close();
        first.close();

        assertThat(howManyFit(500 * MB)).isEqualTo(1);
    }
}
