package dev.barid.account.http;

import static dev.barid.testing.Mutations.oneOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Json;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Rate;
import dev.barid.provider.contract.Coverage;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.support.UrlEncodedForm;
import dev.barid.ratelimit.AccountLimits;
import dev.barid.testing.Mutations;
import java.math.BigDecimal;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ProviderTextPropertiesTest {
    private static final Instant NOW = Instant.parse("2027-03-14T09:00:00Z");
    private static final String[] HTTP_DATES = {
        "EEE, dd MMM yyyy HH:mm:ss 'GMT'", "EEEE, dd-MMM-yy HH:mm:ss 'GMT'", "EEE MMM ppd HH:mm:ss yyyy"
    };

    private static String httpDate(Random random, Instant time) {
        return DateTimeFormatter.ofPattern(oneOf(random, HTTP_DATES), Locale.ENGLISH)
                .format(time.atZone(ZoneOffset.UTC));
    }

    @Property(tries = 300, seed = "1")
    void retryAfterIsTheSameInSecondsAndInEachFormOfDateAndIsNeverNegative(@ForAll Random random) {
        int seconds = random.nextInt(-10_000_000, 40_000_000);
        String date = httpDate(random, NOW.plusSeconds(seconds));

        assertThat(List.of(RetryAfter.parse(date, NOW), RetryAfter.parse(" " + seconds, NOW)))
                .containsOnly(Duration.ofSeconds(Math.max(0, seconds)));
        assertThat(RetryAfter.parse(Mutations.of(random, date, "120"), NOW)).isGreaterThanOrEqualTo(Duration.ZERO);
    }

    @Property(tries = 300, seed = "2")
    void aFormAgreesWithTheJdkBothWays(@ForAll Random random) {
        String name = "n" + Mutations.awkward(random);
        String value = "v" + Mutations.awkward(random);
        String byTheJdk = URLEncoder.encode(name, UTF_8) + "=" + URLEncoder.encode(value, UTF_8);

        assertThat(UrlEncodedForm.parse("a=1&" + byTheJdk).get(name)).contains(value);
        assertThat(UrlEncodedForm.encode(Map.of(name, value)).split("=", -1))
                .extracting(part -> URLDecoder.decode(part, UTF_8))
                .containsExactly(name, value);
        assertThat(UrlEncodedForm.parse("a=1&" + Mutations.of(random, byTheJdk)).get("a"))
                .contains("1");
    }

    @Property(tries = 500, seed = "3")
    void anAttemptIdIsReadBackAndOnlyFromItsOwnSpelling(@ForAll Random random) {
        var attempt = new AttemptId(new UUID(random.nextLong(), random.nextLong()), random.nextInt(1_000));
        String damaged = Mutations.of(random, attempt.toString());

        assertThat(AttemptId.parse(attempt.toString())).contains(attempt);
        Coverage.atLeast(1, "still an id", AttemptId.parse(damaged).isPresent());
        AttemptId.parse(damaged).ifPresent(other -> assertThat(damaged).startsWith(other.work() + "."));
    }

    @Property(tries = 500, seed = "5")
    void aShareIsItsPercentageOrAFault(@ForAll Random random) {
        String exact = BigDecimal.valueOf(random.nextInt(1, 100_000), 3) + "%";
        String typed = random.nextBoolean() ? exact : Mutations.of(random, exact, "100 %");
        var faults = new ArrayList<Fault>();
        var file = Json.MAPPER.createObjectNode();
        file.putObject("shares").putObject("bulk").put("reserved", typed);

        double reserved = AccountLimits.read(
                        Field.root(file, faults::add), "b", List.of(TrafficClass.BULK), Rate.perSecond(1), rate -> 1)
                .share(TrafficClass.BULK)
                .reserved();

        assertThat(reserved).isBetween(0.0, 1.0);
        Coverage.atLeast(20, "refused", !faults.isEmpty());
        if (Coverage.atLeast(40, "accepted", typed.equals(exact) || faults.isEmpty())) {
            assertThat(100 * reserved).isCloseTo(Double.parseDouble(typed.replace("%", "")), within(1e-9));
        }
    }

    @Test
    void anAttemptIdWithAHyphenOutOfPlaceIsNone() {
        assertThat(AttemptId.parse("d9e82d1-6c6c-1b30-eeb10-5898b4b9c2ce.54")).isEmpty();
    }
}
