package dev.barid.api.rest;

import com.ibm.icu.text.DateFormat;
import com.ibm.icu.text.DateIntervalFormat;
import com.ibm.icu.util.DateInterval;
import com.ibm.icu.util.TimeZone;
import com.ibm.icu.util.ULocale;
import dev.barid.catalog.Tenant;
import dev.barid.provider.spi.DeliveryEstimate;
import java.text.FieldPosition;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the tracking page's days and times. An instant names the tenant's zone, until the page's script moves it to the reader's. */
record TrackingPageDates(ULocale locale, ZoneId zone) {
    private static final String DAY = "MMMEd";

    /** Takes the reader's region too, as the texts are the same for {@code en-GB} and {@code en-US} and the dates are not. */
    static TrackingPageDates of(String pageLocale, List<String> wanted, Tenant tenant) {
        ULocale page = ULocale.forLanguageTag(pageLocale);
        return new TrackingPageDates(
                Stream.concat(wanted.stream(), Stream.of(tenant.locale()))
                        .map(ULocale::forLanguageTag)
                        .filter(locale -> locale.getLanguage().equals(page.getLanguage()))
                        .findFirst()
                        .orElse(page),
                tenant.timeZone());
    }

    @SuppressWarnings("JdkObsolete") // ICU takes no other buffer.
    String of(DeliveryEstimate days) {
        DateIntervalFormat format = DateIntervalFormat.getInstance("MMMMEEEEd", locale);
        format.setTimeZone(TimeZone.GMT_ZONE);
        var interval = new DateInterval(
                millisOf(days.from().atStartOfDay()), millisOf(days.to().atStartOfDay()));
        return format.format(interval, new StringBuffer(), new FieldPosition(0)).toString();
    }

    String of(Instant time) {
        ZoneOffset offset = zone.getRules().getOffset(time);
        return write(LocalDateTime.ofInstant(time, offset), DAY + "jm") + " UTC"
                + offset.getId().replace("Z", "");
    }

    /** A carrier's own day or time, or nothing if it gave none that exists. */
    String asGiven(@Nullable String localTime) {
        try {
            if (localTime == null) {
                return "";
            }
            return localTime.contains("T")
                    ? write(LocalDateTime.parse(localTime, DateTimeFormatter.ISO_DATE_TIME), DAY + "jm")
                    : write(LocalDate.parse(localTime).atStartOfDay(), DAY);
        } catch (DateTimeParseException impossibleDay) {
            return "";
        }
    }

    private String write(LocalDateTime time, String skeleton) {
        DateFormat format = DateFormat.getInstanceForSkeleton(skeleton, locale);
        format.setTimeZone(TimeZone.GMT_ZONE);
        return format.format(millisOf(time));
    }

    private static long millisOf(LocalDateTime time) {
        return time.toInstant(ZoneOffset.UTC).toEpochMilli();
    }
}
