package dev.barid.catalog.template;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SmsLengthTest {
    @ParameterizedTest
    @CsvSource({
        "a, 160, GSM7, 1",
        "a, 161, GSM7, 2",
        "é, 306, GSM7, 2",
        "£, 307, GSM7, 3",
        "€, 80, GSM7, 1",
        "€, 81, GSM7, 2",
        "€, 153, GSM7, 3",
        "’, 70, UCS2, 1",
        "’, 71, UCS2, 2",
        "ê, 135, UCS2, 3",
        "😀, 35, UCS2, 1",
        "😀, 66, UCS2, 2",
        "😀, 67, UCS2, 3"
    })
    void aSegmentHoldsWholeCharacters(String character, int count, SmsLength.Encoding encoding, int segments) {
        assertThat(SmsLength.of(character.repeat(count))).isEqualTo(new SmsLength(encoding, segments));
    }
}
