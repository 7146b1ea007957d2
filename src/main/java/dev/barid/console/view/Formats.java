package dev.barid.console.view;

import dev.barid.infra.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.springframework.util.StringUtils;

/** Writes numbers, times and durations as the console shows them. */
public final class Formats {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("d MMM uuuu, HH:mm:ss zzz", Locale.ENGLISH);

    private Formats() {}

    public static String of(Object value) {
        if (value instanceof Long || value instanceof Integer) {
            return String.format(Locale.ROOT, "%,d", ((Number) value).longValue());
        }
        if (value instanceof Instant time) {
            return TIME.format(time.atZone(ReaderZone.get()));
        }
        return value instanceof Duration span ? ofDuration(span) : String.valueOf(value);
    }

    /** Shows tenths of a second below ten seconds, as they matter beside the latency target of 2 s. */
    private static String ofDuration(Duration span) {
        return span.toSeconds() >= 1 && span.toSeconds() < 10
                ? decimal(span.toMillis() / 1e3) + " s"
                : Durations.format(span);
    }

    public static String count(long count, String one, String many) {
        return of(count) + " " + (count == 1 ? one : many);
    }

    public static String rate(double perSecond) {
        String figure = perSecond < 10 ? decimal(perSecond) : of(Math.round(perSecond));
        return perSecond > 0 && perSecond < 0.1 ? "<0.1/s" : figure + "/s";
    }

    /** Rounds down, so that 99.99% is never shown as 100%. */
    public static String percent(double share) {
        return share > 0 && share < 0.001 ? "<0.1%" : decimal(Math.floor(share * 1000 + 1e-6) / 10) + "%";
    }

    /** {@code NO_ANSWER} and {@code no_answer} are "No answer". */
    public static String label(Object code) {
        return StringUtils.capitalize(code.toString().toLowerCase(Locale.ROOT).replace('_', ' '));
    }

    private static String decimal(double value) {
        return String.format(Locale.ROOT, "%.1f", value).replaceFirst("\\.0$", "");
    }
}
