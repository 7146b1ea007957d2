package dev.barid.account.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import org.junit.jupiter.api.Test;

class TransportWarmUpTest {

    @Test
    void itsRequestIsWrittenToTheSocket() {
        assertThat(new TransportWarmUp(Clock.systemUTC()).writeOneRequest()).isTrue();
    }
}
