package dev.barid.provider.support.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.provider.spi.CarrierScan;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScanHistoryTest {
    private static List<CarrierScan> leg(String carrier, int from, int to, boolean timed) {
        return IntStream.range(from, to)
                .mapToObj(n -> new CarrierScan(
                        carrier, timed ? Instant.ofEpochSecond(n) : null, null, null, null, "scan " + n, null))
                .toList();
    }

    @Test
    void theOldestScansGoWhicheverLegComesFirst() {
        List<CarrierScan> lastMile = leg("b", 600, 1_200, true);

        List<CarrierScan> kept = ScanHistory.join(List.of(lastMile, leg("a", 0, 600, true)));

        assertThat(kept.subList(0, 600)).isEqualTo(lastMile);
        assertThat(kept.subList(600, kept.size())).isEqualTo(leg("a", 200, 600, true));
    }

    @Test
    void withNoTimesTheLastThousandStay() {
        assertThat(ScanHistory.join(List.of(leg("a", 0, 1_005, false)))).isEqualTo(leg("a", 5, 1_005, false));
    }
}
