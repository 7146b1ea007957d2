package dev.barid.infra.input;

import static dev.barid.testing.Mutations.oneOf;
import static dev.barid.testing.Mutations.unlessRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.Mutations;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ParsersPropertiesTest {
    private static final List<String> ZONES =
            ZoneId.getAvailableZoneIds().stream().sorted().toList();

    /** A parser must accept its samples, and read each value again from the way that value is written. */
    private record Parser<T>(Function<String, T> read, Function<T, String> write, List<String> samples) {
        static <T> Parser<T> of(Function<String, T> read, String... samples) {
            return new Parser<>(read, Object::toString, List.of(samples));
        }

        void check(Random random) {
            String typed = Mutations.of(random, samples.toArray(String[]::new));
            Optional<T> parsed = unlessRefused(BadValue.class, typed, read);
            var statistics = Statistics.label(samples.get(0));
            statistics.collect(parsed.isPresent());
            statistics.coverage(cases -> cases.check(false).percentage(share -> share > 5));
            samples.forEach(sample -> assertReadsAgain(read.apply(sample), sample));
            parsed.ifPresent(value -> assertReadsAgain(value, typed));
        }

        private void assertReadsAgain(T value, String typed) {
            assertThat(unlessRefused(BadValue.class, write.apply(value), read))
                    .as("%s, read from %s", value, typed)
                    .contains(value);
        }
    }

    private static final List<Parser<?>> PARSERS = List.of(
            Parser.of(Rate::parse, "100/s", "20 / 10s", "5000/12h", "7/30d"),
            Parser.of(Parsers::instant, "2027-03-14T09:00:00Z", "2027-03-14T09:00:00.125+05:30"),
            Parser.of(Parsers::localTime, "2027-03-14T09:00", "2028-02-29T23:59:59"),
            Parser.of(Parsers::timeOfDay, "21:00", "8:05:30"),
            Parser.of(Parsers::zone, "Europe/London", "america/new york", "+05:30", "UTC-3"),
            Parser.of(Parsers::locale, "pt_br", "zh-Hant-TW", "ms", "en-x-shop"),
            Parser.of(Parsers::country, "gb", "MY"),
            Parser.of(Parsers::name, "order.shipped-v2"),
            Parser.of(Parsers::externalId, "order 17/b"),
            Parser.of(Parsers::bool, "true", "FALSE"),
            Parser.of(Parsers.integer(-5, 10_000), "-5", "9999"),
            Parser.of(Parsers::id, "019b7400-0000-7000-8000-000000000001"),
            Parser.of(Parsers::baseUrl, "https://hub.example:8443/a%20b/", "http://[::1]/"),
            new Parser<Duration>(
                    Parsers::duration, ParsersPropertiesTest::written, List.of("500ms", "30 s", "12h", "7d")));

    private static String written(Duration duration) {
        return Stream.of("d", "h", "m", "s", "ms")
                .filter(unit ->
                        duration.toMillis() % Parsers.duration("1" + unit).toMillis() == 0)
                .map(unit -> duration.dividedBy(Parsers.duration("1" + unit)) + unit)
                .findFirst()
                .orElseThrow();
    }

    @Property(tries = 500, seed = "1")
    void aDamagedValueIsRefusedOrReadAsSomethingThatCanBeReadAgain(@ForAll Random random) {
        assertThat(PARSERS).allSatisfy(parser -> parser.check(random));
    }

    @Property(tries = 200, seed = "2")
    void durationsAndRatesAgreeWithIso8601(@ForAll Random random) {
        int count = random.nextInt(1, 10_000);
        int limit = random.nextInt(1, 1_000_000_000);
        String unit = oneOf(random, "s", "m", "h", "d");
        Duration duration = Duration.parse((unit.equals("d") ? "P" : "PT") + count + unit);

        assertThat(Parsers.duration(count + unit)).isEqualTo(duration);
        assertThat(Rate.parse(limit + "/" + count + unit)).isEqualTo(new Rate(limit, duration));
    }

    @Property(tries = 300, seed = "3")
    void anInstantIsTheSameAtEveryOffsetAndAZoneInEveryCase(@ForAll Random random) {
        Instant instant = Instant.ofEpochMilli(random.nextLong(1L << 42));
        ZoneOffset offset = ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 57));
        String zone = ZONES.get(random.nextInt(ZONES.size()));

        assertThat(Parsers.instant(instant.atOffset(offset).toString())).isEqualTo(instant);
        assertThat(Parsers.zone(zone.toLowerCase(Locale.ROOT).replace('_', ' ')))
                .isEqualTo(ZoneId.of(zone));
    }

    @Property(tries = 500, seed = "4")
    void aDamagedBodyIsAnObjectOrAProblem(@ForAll Random random) {
        byte[] body = "{\"to\": [\"Zoë\", {\"n\": 10.50e1}], \"on\": true, \"no\": null}".getBytes(UTF_8);

        Optional<JsonNode> read = unlessRefused(Problem.class, Mutations.ofBytes(random, body), JsonBody::parseObject);

        Statistics.collect(read.isPresent());
        Statistics.coverage(cases -> cases.check(true).percentage(share -> share > 3 && share < 90));
        read.ifPresent(json -> assertThat(json.isObject()).isTrue());
    }

    @Test
    void aRateIsWrittenInTheLargestUnitThatFits() {
        assertThat(Stream.of("100/s", "20/90s", "5/60m", "7/30d").map(Rate::parse))
                .map(Rate::toString)
                .containsExactly("100/s", "20/90s", "5/h", "7/30d");
    }
}
