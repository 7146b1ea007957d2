package dev.barid.provider.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.provider.spi.Failure;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AuthRetryTest {
    @Test
    void callsThatOverlapOnOneLoginCountAsOneRefusal() {
        var chance = new AuthRetry();

        assertThat(Stream.of("first", "first", "second", "first").map(chance::refused))
                .containsExactly(
                        Failure.UNAVAILABLE, Failure.UNAVAILABLE, Failure.ACCOUNT_INCIDENT, Failure.UNAVAILABLE);
    }
}
