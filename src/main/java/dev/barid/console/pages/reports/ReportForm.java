package dev.barid.console.pages.reports;

import static java.util.stream.Collectors.joining;

import dev.barid.console.chart.TimeAxis;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.reporting.ReportDimension;
import dev.barid.reporting.ReportStep;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.EnumMap;
import java.util.Map;

/**
 * What the reader has asked a report for. Both dates are included.
 *
 * @param byUtcDays whether the dates are taken as those of UTC, because the hours that the reader's days need have gone
 */
record ReportForm(
        LocalDate from,
        LocalDate to,
        LocalDate today,
        ZoneId zone,
        boolean byUtcDays,
        ReportDimension by,
        Map<ReportDimension, String> filters) {
    static final String[] FIELDS = {"from", "to", "by", "tenant", "type", "channel", "provider"};

    private static final int DEFAULT_DAYS = 30;
    private static final ZoneId UTC = ZoneId.of("UTC");

    static ReportForm read(Field form, Instant now, ZoneId zone) {
        LocalDate today = LocalDate.ofInstant(now, zone);
        LocalDate oldest = LocalDate.ofInstant(ReportStep.DAY.oldestKept(now), UTC);
        LocalDate to = form.at("to")
                .optional(text -> date(text, oldest))
                .filter(today::isAfter)
                .orElse(today);
        LocalDate usual = to.minusDays(DEFAULT_DAYS - 1);
        LocalDate from = form.at("from").orElse(usual.isBefore(oldest) ? oldest : usual, text -> date(text, oldest));
        form.at("from")
                .rejectIf(
                        from.isAfter(to),
                        from.isAfter(today) ? "must not be in the future" : "must not be after the last day");
        var filters = new EnumMap<ReportDimension, String>(ReportDimension.class);
        for (ReportDimension dimension : ReportDimension.values()) {
            form.at(dimension.toString())
                    .optional(dimension::parseValue)
                    .ifPresent(value -> filters.put(dimension, value));
        }
        boolean hoursHaveGone = from.atStartOfDay(zone).toInstant().isBefore(ReportStep.HOUR.oldestKept(now));
        ReportDimension by = form.at("by").orElse(ReportDimension.TYPE, Parsers.oneOf(ReportDimension.class));
        return new ReportForm(from, to, today, zone, hoursHaveGone, by, filters);
    }

    private static LocalDate date(String text, LocalDate oldest) {
        try {
            LocalDate date = LocalDate.parse(text);
            BadValue.check(!date.isBefore(oldest), "must be within the last " + ReportStep.DAY.daysKept() + " days");
            return date;
        } catch (DateTimeParseException notADate) {
            throw new BadValue("must be a date, such as 2027-03-14");
        }
    }

    /** One or two days are shown by the hour, while their hours are kept. */
    TimeAxis axis() {
        boolean byHour = !byUtcDays && !from.plusDays(1).isBefore(to);
        return TimeAxis.ofDates(from, to, byHour ? TimeAxis.Width.HOUR : TimeAxis.Width.DAY, byUtcDays ? UTC : zone);
    }

    /** To append to a query, the feed's too. Every value is a name, which needs no encoding. */
    static String queryOf(Map<ReportDimension, String> filters) {
        return filters.entrySet().stream()
                .map(filter -> "&" + filter.getKey() + "=" + filter.getValue())
                .collect(joining());
    }

    String query() {
        return queryFor(from, to);
    }

    String queryFor(LocalDate first, LocalDate last) {
        return "from=" + first + "&to=" + last + "&by=" + by + queryOf(filters);
    }
}
