package dev.barid.provider.push;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.provider.Failure;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SecondChanceTest {
    @Test
    void callsThatOverlapOnOneLoginCountAsOneRefusal() {
        var chance = new SecondChance();

        assertThat(Stream.of("first", "first", "second", "first").map(chance::refused))
                .containsExactly(
                        Failure.UNAVAILABLE, Failure.UNAVAILABLE, Failure.ACCOUNT_INCIDENT, Failure.UNAVAILABLE);
    }
}
