package dev.barid.catalog.template;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.ibm.icu.number.LocalizedNumberFormatter;
import com.ibm.icu.number.NumberFormatter;
import com.ibm.icu.number.Precision;
import com.ibm.icu.text.DateFormat;
import com.ibm.icu.text.PluralRules;
import com.ibm.icu.util.Currency;
import com.ibm.icu.util.TimeZone;
import com.ibm.icu.util.ULocale;
import dev.barid.infra.input.BadValue;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes typed parameters for one recipient.
 *
 * @param language of the template, whose grammar decides a plural form
 */
public record ValueFormatter(String locale, ZoneId zone, String language) {
    private record NumberKey(String locale, @Nullable Currency currency, int digits) {}

    private record DateKey(String locale, int dateStyle, int timeStyle) {}

    /** ICU takes far longer to make a format than to use it. */
    private static final LoadingCache<NumberKey, LocalizedNumberFormatter> NUMBERS = Caffeine.newBuilder()
            .maximumSize(2_000)
            .executor(Runnable::run)
            .build(key -> NumberFormatter.withLocale(LocaleRanking.localeOf(key.locale()))
                    .unit(key.currency())
                    .precision(Precision.fixedFraction(key.digits())));

    private static final LoadingCache<DateKey, DateFormat> DATES = Caffeine.newBuilder()
            .maximumSize(500)
            .executor(Runnable::run)
            .build(key -> {
                DateFormat format = DateFormat.getDateTimeInstance(
                        key.dateStyle(), key.timeStyle(), LocaleRanking.localeOf(key.locale()));
                format.setTimeZone(TimeZone.GMT_ZONE);
                return format;
            });

    /** The values, with each that its declaration gives a type made ready to show. */
    Map<String, Object> format(Map<?, ?> values, Map<String, ParamSpec> specs) {
        var formatted = new LinkedHashMap<String, Object>();
        values.forEach((name, value) -> {
            ParamSpec spec = specs.get(name.toString());
            formatted.put(name.toString(), spec == null ? value : format(value, spec));
        });
        return formatted;
    }

    private Object format(Object value, ParamSpec spec) {
        if (value instanceof List<?> items && !spec.fields().isEmpty()) {
            return items.stream()
                    .map(item -> item instanceof Map<?, ?> fields ? format(fields, spec.fields()) : item)
                    .toList();
        }
        if (!(value instanceof String text) || text.isEmpty()) {
            return value;
        }
        try {
            return switch (spec.kind()) {
                case NUMBER -> number(TypedValues.number(text));
                case MONEY -> money(TypedValues.money(text));
                case DATETIME -> dateTime(text);
                case DATE -> {
                    String date = write(TypedValues.date(text).atStartOfDay(), DateFormat.LONG, DateFormat.NONE);
                    yield new FormattedValue(date, Map.of("value", text)::get);
                }
                case TEXT, LIST -> text;
            };
        } catch (BadValue untyped) {
            return asItIs(text, spec.kind());
        }
    }

    /** For a masked secret, a preview's placeholder, or a digest's event from before its parameter got a type. */
    private static FormattedValue asItIs(String text, ParamKind kind) {
        return new FormattedValue(
                text,
                name -> !kind.hasField(name)
                        ? null
                        : switch (name) {
                            case "zero", "one", "two", "few", "many" -> false;
                            case "other" -> true;
                            default -> text;
                        });
    }

    /** A count has no separators, so that it also serves as a badge. */
    public Object count(long count) {
        return withPluralForms(Long.toString(count), BigDecimal.valueOf(count));
    }

    private FormattedValue number(BigDecimal number) {
        return withPluralForms(write(number, null, number.scale()), number);
    }

    /** The fraction's digits count: English has "1 star", and "1.0 stars". */
    private FormattedValue withPluralForms(String text, BigDecimal number) {
        return new FormattedValue(text, name -> switch (name) {
            case "value" -> number.toPlainString();
            case "zero", "one", "two", "few", "many", "other" ->
                PluralRules.forLocale(ULocale.forLanguageTag(language))
                        .select(NUMBERS.get(new NumberKey(language, null, number.scale()))
                                .format(number))
                        .equals(name);
            default -> null;
        });
    }

    /** An amount is never rounded, as it would no longer be the one that was charged. */
    private FormattedValue money(TypedValues.Money money) {
        int digits = Math.max(
                money.currency().getDefaultFractionDigits(),
                money.amount().stripTrailingZeros().scale());
        return new FormattedValue(
                write(money.amount(), money.currency(), digits),
                Map.of(
                        "amount",
                        money.amount().toPlainString(),
                        "currency",
                        money.currency().getCurrencyCode())::get);
    }

    private FormattedValue dateTime(String text) {
        TemporalAccessor given = TypedValues.dateTime(text);
        LocalDateTime local = given instanceof OffsetDateTime instant
                ? instant.atZoneSameInstant(zone).toLocalDateTime()
                : LocalDateTime.from(given);
        return new FormattedValue(write(local, DateFormat.MEDIUM, DateFormat.SHORT), name -> switch (name) {
            case "value" -> text;
            case "date" -> write(local, DateFormat.LONG, DateFormat.NONE);
            case "time" -> write(local, DateFormat.NONE, DateFormat.SHORT);
            default -> null;
        });
    }

    private String write(BigDecimal number, @Nullable Currency currency, int digits) {
        return withPlainSpaces(NUMBERS.get(new NumberKey(locale, currency, digits))
                .format(number)
                .toString());
    }

    /** Java has applied the zone, so that a message and the hub's own rules go by the same zone data. */
    private String write(LocalDateTime local, int dateStyle, int timeStyle) {
        DateFormat format = DATES.get(new DateKey(locale, dateStyle, timeStyle));
        synchronized (format) {
            return withPlainSpaces(format.format(local.toInstant(ZoneOffset.UTC).toEpochMilli()));
        }
    }

    /** One no-break space would take a whole SMS out of the GSM alphabet, and so double its price. */
    private static String withPlainSpaces(String text) {
        return text.replace('\u00a0', ' ').replace('\u202f', ' ');
    }
}
