package dev.barid.shipment.model;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.barid.infra.address.PastedText;
import dev.barid.infra.input.BadValue;
import dev.barid.tabular.DateParser;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * By when a tenant has promised its customer the parcel.
 *
 * @param day null if a time was promised
 * @param deadline when the shipment becomes late: that time, or the end of that day
 */
public record PromisedDelivery(@Nullable LocalDate day, Instant deadline) {
    private static final Pattern ISO_TIME =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d(:[\\d.]+)?(Z|[+-]\\d\\d:\\d\\d)?");

    /** Only an ISO time keeps its hour. Any other spelling promises the whole day, so a misread hour makes no parcel late. */
    public static String inIsoForm(String typed, DateParser dates) {
        String text = PastedText.clean(typed);
        // A date column of a database or a spreadsheet is often written as its midnight.
        return ISO_TIME.matcher(text).matches()
                ? text.replace(' ', 'T').replaceFirst("T00:00(:00(\\.0+)?)?$", "")
                : dates.dayOf(text).toString();
    }

    /** @param zone for a day, and for a time with no offset */
    public static PromisedDelivery parse(String typed, ZoneId zone) {
        String text = inIsoForm(typed, new DateParser(zone));
        try {
            TemporalAccessor given = text.contains("T")
                    ? DateTimeFormatter.ISO_DATE_TIME.parseBest(text, OffsetDateTime::from, LocalDateTime::from)
                    : LocalDate.parse(text);
            // Programs write the year 1, 1900 or 1970 for a date that is not set.
            BadValue.check(LocalDate.from(given).getYear() / 100 == 20, "must be in the years 2000 to 2099");
            if (given instanceof LocalDate day) {
                return new PromisedDelivery(
                        day, day.plusDays(1).atStartOfDay(zone).toInstant());
            }
            Instant time = Instant.from(given instanceof LocalDateTime local ? local.atZone(zone) : given);
            return new PromisedDelivery(null, time.truncatedTo(ChronoUnit.MILLIS));
        } catch (DateTimeParseException e) {
            throw new BadValue("must be a date such as 2027-03-14, or a time such as 2027-03-14T18:00:00+01:00");
        }
    }

    public LocalDate dayIn(ZoneId zone) {
        return day != null ? day : LocalDate.ofInstant(deadline, zone);
    }

    @JsonValue
    @Override
    public String toString() {
        return day != null ? day.toString() : deadline.toString();
    }
}
