package dev.barid.shipment.intake;

import static dev.barid.testing.Mutations.oneOf;
import static dev.barid.testing.Mutations.unlessRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.input.BadValue;
import dev.barid.testing.Mutations;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

class TrackingNumbersPropertiesTest {
    @Property(tries = 300, seed = "1")
    void aNumberIsTheSameInGroupsInLowerCaseAndKeptAsText(@ForAll Random random) {
        String number = Mutations.textOf(random, "000123456789ABZ-", random.nextInt(5, 35));
        String printed = number.toLowerCase(Locale.ROOT)
                .replaceAll(".{" + random.nextInt(2, 8) + "}", "$0" + oneOf(random, "", " ", "\u00A0", "\u200B"));

        assertThat(TrackingNumbers.normalise(
                        oneOf(random, printed, " " + printed + "\n", "'" + printed, "=\"" + printed + "\"")))
                .isEqualTo(number);
    }

    @Property(tries = 500, seed = "2")
    void aDamagedNumberIsRefusedOrBecomesOneWordInCapitals(@ForAll Random random) {
        String typed = Mutations.of(random, "1z 999 aa1 0123456784", "=\"0034043\"", "9.4001E+21", "RR123456785GB");

        Optional<String> read = unlessRefused(BadValue.class, typed, TrackingNumbers::normalise);

        Statistics.collect(read.isPresent());
        Statistics.coverage(cases -> cases.check(true).percentage(share -> share > 10 && share < 95));
        read.ifPresent(number -> assertThat(number).matches("[!-~&&[^a-z]]+"));
    }
}
