package dev.barid.tabular;

import static dev.barid.testing.Mutations.oneOf;
import static dev.barid.testing.Mutations.unlessRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.input.BadValue;
import dev.barid.testing.Mutations;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

class DateParserPropertiesTest {
    private static final ZoneId ZONE = ZoneId.of("Asia/Kuala_Lumpur");

    private static String written(ZonedDateTime time, String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(time);
    }

    private static ZonedDateTime anyMinute(Random random) {
        return Instant.parse("2002-01-01T00:00:00Z")
                .plusSeconds(60L * random.nextInt(50_000_000))
                .atZone(ZONE);
    }

    @Property(tries = 500, seed = "1")
    void aColumnIsReadAsItWasWrittenOnceOneDateShowsItsOrder(@ForAll Random random) {
        ZonedDateTime time = anyMinute(random);
        String day = oneOf(random, "uuuu-MM-dd", "uuuu/M/d", "d/M/uuuu", "MM/dd/uu", "dd.MM.uuuu", "M-d-uuuu");
        String clock = oneOf(random, " H:mm", "'T'HH:mm:ssXXX", ", h:mm a", " HH:mm:ss.SSS XX");
        var dates = new DateParser(ZONE);
        dates.learnFrom(written(time.withDayOfMonth(25), day));

        assertThat(dates.parse(written(time, day + clock)).first()).isEqualTo(time.toInstant());
        assertThat(dates.parse(written(time, oneOf(random, day, "d MMM uuuu", "dd-MMM-uuuu", "MMMM d, uuuu")))
                        .first())
                .isEqualTo(time.toLocalDate().atStartOfDay(ZONE).toInstant());
    }

    @Property(tries = 300, seed = "2")
    void aDateOnItsOwnIsReadRightOrNotAtAll(@ForAll Random random) {
        ZonedDateTime time = anyMinute(random);
        String text = written(time, oneOf(random, "d/M/uuuu H:mm", "M/d/uuuu H:mm"));
        boolean plain = time.getDayOfMonth() > 12 || time.getDayOfMonth() == time.getMonthValue();

        assertThat(unlessRefused(BadValue.class, text, new DateParser(ZONE)::parse)
                        .map(DateParser.Span::first))
                .isEqualTo(plain ? Optional.of(time.toInstant()) : Optional.empty());
    }

    @Property(tries = 2_000, seed = "3")
    void aDamagedDateIsASpanOfAtMostADayOrIsRefused(@ForAll Random random) {
        String text = Mutations.of(
                random, "2026-03-14T09:00:00+01:00", "14/03/26 9:00 PM", "March 14, 2026", "14-Mar-2026", "1773478800");
        var dates = new DateParser(ZoneOffset.UTC);
        dates.learnFrom(text);

        Optional<DateParser.Span> read = unlessRefused(BadValue.class, text, dates::parse);

        read.ifPresent(span ->
                assertThat(Duration.between(span.first(), span.last())).isBetween(Duration.ZERO, Duration.ofDays(1)));
        Statistics.collect(read.isPresent());
        Statistics.coverage(isRead -> {
            isRead.check(true).percentage(share -> share > 2);
            isRead.check(false).percentage(share -> share > 50);
        });
    }
}
