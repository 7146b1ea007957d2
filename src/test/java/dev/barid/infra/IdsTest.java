package dev.barid.infra;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class IdsTest {
    private static final Instant NOW = Instant.parse("2026-03-01T10:00:00Z");

    @Test
    void aBlockIsConsecutiveAndKeepsItsPlaceAmongTheOtherIdsOfItsMillisecond() {
        UUID before = Ids.at(NOW);
        Supplier<UUID> block = Ids.inBlocks(Clock.fixed(NOW, ZoneOffset.UTC));

        UUID first = block.get();
        UUID between = Ids.at(NOW);
        UUID second = block.get();

        assertThat(Ids.follows(first, second)).isTrue();
        assertThat(Ids.follows(second, between)).isFalse();
        assertThat(List.of(before, first, second, between)).isSorted();
        assertThat(Ids.timeOf(second)).isEqualTo(NOW);
        assertThat(List.of(second.version(), second.variant())).containsExactly(7, 2);
    }
}
