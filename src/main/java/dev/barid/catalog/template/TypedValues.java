package dev.barid.catalog.template;

import com.ibm.icu.util.Currency;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Field;
import dev.barid.tabular.DateParser;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers, amounts and times. Each is stored as one text, which reads back as itself. */
final class TypedValues {
    private static final int MAX_LENGTH = 60;
    private static final Pattern PLAIN = Pattern.compile("-?\\d+(\\.\\d+)?");

    /** The separator of groups, and then the other one before the fraction. */
    private static final Pattern GROUPED =
            Pattern.compile("(-?[1-9]\\d{0,2}([., '’\\u00a0\\u202f])\\d{3}(?:\\2\\d{3})*)(?:(?!\\2)[.,](\\d+))?");

    private static final Pattern DECIMAL_COMMA = Pattern.compile("-?\\d+,\\d+");
    private static final Pattern AMBIGUOUS = Pattern.compile("-?[1-9]\\d{0,2},\\d{3}");
    private static final Pattern MONEY = Pattern.compile("(?i)([a-z]{3})\\h*(-?\\d.*)|(-?\\d.*?)\\h*([a-z]{3})");
    private static final Pattern MIDNIGHT = Pattern.compile("[T ]00:00(:00)?$");
    private static final Pattern ISO = Pattern.compile("\\d{4}-\\d\\d-\\d\\d(T.+)?");

    record Money(BigDecimal amount, Currency currency) {
        @Override
        public String toString() {
            return amount.toPlainString() + " " + currency.getCurrencyCode();
        }
    }

    private TypedValues() {}

    /** Reports a fault to the field, and then returns an empty text. */
    static String read(ParamKind kind, Field value) {
        if (kind == ParamKind.MONEY && value.node().isObject()) {
            BigDecimal amount = value.at("amount").required().orNull(TypedValues::number);
            Currency currency = value.at("currency").required().orNull(TypedValues::currency);
            value.rejectUnknownKeys();
            return amount == null || currency == null ? "" : new Money(amount, currency).toString();
        }
        return value.orElse("", text -> text.isBlank() ? "" : normalise(kind, text));
    }

    private static String normalise(ParamKind kind, String text) {
        return switch (kind) {
            case NUMBER -> number(text).toPlainString();
            case MONEY -> money(text).toString();
            case DATETIME -> DateTimeFormatter.ISO_DATE_TIME.format(dateTime(text));
            case DATE -> date(text).toString();
            case TEXT, LIST -> text;
        };
    }

    /** Takes a spreadsheet's separators too, where they leave no doubt. A lone dot is always the decimal point. */
    static BigDecimal number(String typed) {
        String text = typed.strip();
        BadValue.check(text.length() <= MAX_LENGTH, "must have at most " + MAX_LENGTH + " digits");
        if (PLAIN.matcher(text).matches()) {
            return new BigDecimal(text);
        }
        BadValue.check(
                !AMBIGUOUS.matcher(text).matches(),
                "has a comma that could mark thousands or a fraction; leave it out, or write a dot for a fraction");
        Matcher grouped = GROUPED.matcher(text);
        if (grouped.matches()) {
            String fraction = grouped.group(3) == null ? "" : "." + grouped.group(3);
            return new BigDecimal(grouped.group(1).replace(grouped.group(2), "") + fraction);
        }
        BadValue.check(DECIMAL_COMMA.matcher(text).matches(), "must be a number, such as 1234.5");
        return new BigDecimal(text.replace(',', '.'));
    }

    static Money money(String text) {
        Matcher parts = MONEY.matcher(text.strip());
        BadValue.check(
                text.length() <= MAX_LENGTH && parts.matches(),
                "must be an amount and its currency: {\"amount\": \"1234.50\", \"currency\": \"EUR\"}, or 1234.50 EUR");
        return parts.group(1) == null
                ? new Money(number(parts.group(3)), currency(parts.group(4)))
                : new Money(number(parts.group(2)), currency(parts.group(1)));
    }

    private static Currency currency(String typed) {
        String code = typed.strip().toUpperCase(Locale.ROOT);
        BadValue.check(Currency.isAvailable(code, null, null), "has no known currency; give its ISO code, such as EUR");
        return Currency.getInstance(code);
    }

    /** An {@link OffsetDateTime}, or a {@link LocalDateTime} that is the same in every zone. */
    static TemporalAccessor dateTime(String text) {
        try {
            TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    text.strip().replaceFirst(" ", "T"), OffsetDateTime::from, LocalDateTime::from);
            checkYear(LocalDate.from(time));
            return time;
        } catch (DateTimeParseException e) {
            throw new BadValue("must be a date and time with the year first, such as 2027-03-14T09:00:00Z");
        }
    }

    /** A time is refused, as its day depends on the reader's zone. A spreadsheet keeps a date as its midnight. */
    static LocalDate date(String text) {
        String day = MIDNIGHT.matcher(text.strip()).replaceFirst("");
        BadValue.check(!day.contains(":"), "must be a date with no time, such as 2027-03-14");
        return checkYear(DateParser.isoDayOf(day));
    }

    /** Reads a file's date or time as people write it. Rows are read one by one, so no other row can settle a doubt. */
    static String ofCell(ParamKind kind, String cell) {
        String text = cell.strip();
        BadValue.check(text.length() <= MAX_LENGTH, "is too long for a date");
        Matcher iso = ISO.matcher(text);
        if (iso.matches() && kind == (iso.group(1) == null ? ParamKind.DATE : ParamKind.DATETIME)) {
            return normalise(kind, text);
        }
        var dates = new DateParser(ZoneOffset.UTC);
        TemporalAccessor written = kind == ParamKind.DATE ? dates.dayOf(text) : dates.dateTimeOf(text);
        int year = checkYear(LocalDate.from(written)).getYear();
        // A birthday in 85 is not in 2085.
        BadValue.check(
                year < 2050 || text.contains(Integer.toString(year)),
                "does not show its century; write the year with four digits");
        return kind == ParamKind.DATE ? written.toString() : DateTimeFormatter.ISO_DATE_TIME.format(written);
    }

    private static LocalDate checkYear(LocalDate date) {
        BadValue.check(date.getYear() >= 1600 && date.getYear() <= 9999, "must have a year from 1600 to 9999");
        return date;
    }
}
