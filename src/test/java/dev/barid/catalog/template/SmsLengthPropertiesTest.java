package dev.barid.catalog.template;

import static dev.barid.testing.Mutations.oneOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.Mutations;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SmsLengthPropertiesTest {
    /** By another way: the text as the units that are sent, cut before a pair that would be split. */
    private static int segmentsOf(String units, int alone, int amongSeveral) {
        int segments = 1;
        for (int start = 0; units.length() > alone && units.length() - start > amongSeveral; segments++) {
            start += amongSeveral;
            char last = units.charAt(start - 1);
            start -= last == '\u001B' || Character.isHighSurrogate(last) ? 1 : 0;
        }
        return segments;
    }

    @Property(tries = 1_000, seed = "1")
    void aTextHasAsManySegmentsAsCuttingItGives(@ForAll Random random) {
        String text = Mutations.textOf(random, oneOf(random, "a é@", "a€{", "€", "a€’", "a😀"), random.nextInt(480));

        assertThat(SmsLength.of(text))
                .isEqualTo(
                        text.contains("’") || text.contains("😀")
                                ? new SmsLength(SmsLength.Encoding.UCS2, segmentsOf(text, 70, 67))
                                : new SmsLength(
                                        SmsLength.Encoding.GSM7,
                                        segmentsOf(text.replaceAll("[€{]", "\u001B$0"), 160, 153)));
    }
}
