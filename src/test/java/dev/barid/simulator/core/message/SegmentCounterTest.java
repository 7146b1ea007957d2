package dev.barid.simulator.core.message;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SegmentCounterTest {
    @ParameterizedTest
    @CsvSource({
        "a, 160, 1",
        "a, 161, 2",
        "a, 306, 2",
        "a, 307, 3",
        "é, 160, 1",
        "€, 80, 1",
        "€, 81, 2",
        "ж, 70, 1",
        "ж, 71, 2",
        "`, 71, 2",
        "😀, 35, 1",
        "😀, 36, 2"
    })
    void theAlphabetDecidesHowMuchFitsInASegment(String character, int times, int segments) {
        assertThat(SegmentCounter.count(character.repeat(times))).isEqualTo(segments);
    }

    @Test
    void aCharacterNeverStraddlesTwoSegments() {
        assertThat(SegmentCounter.count("a".repeat(152) + "€" + "a".repeat(152)))
                .isEqualTo(3);
        assertThat(SegmentCounter.count("😀".repeat(67))).isEqualTo(3);
    }
}
