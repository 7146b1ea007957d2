package dev.barid.infra;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class IdsTest {
    private static final Instant NOW = Instant.parse("2026-03-01T10:00:00Z");

    @Test
    void aSequenceIsConsecutiveAndSortsBeforeTheNextOfItsMillisecond() {
        Supplier<UUID> earlier = Ids.sequenceAt(NOW);
        UUID later = Ids.sequenceAt(NOW).get();

        UUID first = earlier.get();
        UUID between = Ids.at(NOW);
        UUID second = earlier.get();

        assertThat(Ids.follows(first, second)).isTrue();
        assertThat(Ids.follows(first, between)).isFalse();
        assertThat(second).isLessThan(later);
        assertThat(Ids.timeOf(second)).isEqualTo(NOW);
        assertThat(List.of(second.version(), second.variant())).containsExactly(7, 2);
    }
}
