package dev.barid.tabular.xlsx.format;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** Writes a date or a time into the codes of one {@link FormatSection}, with English names. */
final class DatePattern {
    private final List<String> tokens;
    /** As the section's, but with {@code n} for an {@code m} that means minutes. */
    private final char[] shape;

    private final boolean twelveHours;
    /** A spreadsheet rounds to the second, or to the decimals of it that are shown. */
    private final long stepMillis;

    DatePattern(FormatSection section) {
        tokens = section.tokens();
        shape = section.shape().toCharArray();
        twelveHours = section.shape().contains("a");
        stepMillis = (long) Math.pow(10, Math.max(0, 3 - StringUtils.countMatches(section.shape(), '0')));
        for (int i = 0; i < shape.length; i++) {
            if (shape[i] == 'm' && tokens.get(i).length() <= 2 && meansMinutes(section.shape(), i)) {
                shape[i] = 'n';
            }
        }
    }

    /** An {@code m} means minutes after hours or before seconds, and otherwise the month. */
    private static boolean meansMinutes(String shape, int at) {
        return shape.substring(0, at).matches(".*[h\\[][^ymdhs]*")
                || shape.substring(at + 1).matches("[^ymdh]*s.*");
    }

    String format(double days, DateSystem dates) {
        Duration serial = DateSystem.durationOf(days, stepMillis);
        LocalDateTime date = dates.dateOf(serial);
        var text = new StringBuilder();
        int decimals = 0;
        for (int i = 0; i < shape.length; i++) {
            String token = tokens.get(i);
            int width = token.length();
            TextStyle style =
                    width == 3 ? TextStyle.SHORT : width == 5 && shape[i] == 'm' ? TextStyle.NARROW : TextStyle.FULL;
            text.append(
                    switch (shape[i]) {
                        case 'y' -> width > 2 ? padded(date.getYear(), 4) : padded(date.getYear() % 100, 2);
                        case 'm' ->
                            width > 2
                                    ? date.getMonth().getDisplayName(style, Locale.US)
                                    : padded(date.getMonthValue(), width);
                        case 'd' ->
                            width > 2
                                    ? date.getDayOfWeek().getDisplayName(style, Locale.US)
                                    : padded(date.getDayOfMonth(), width);
                        case 'h' -> padded(twelveHours ? (date.getHour() + 11) % 12 + 1 : date.getHour(), width);
                        case 'n' -> padded(date.getMinute(), width);
                        case 's' -> padded(date.getSecond(), width);
                        case '0' -> StringUtils.mid(padded(serial.toMillisPart(), 3), decimals++, 1);
                        case 'a' -> StringUtils.split(width == 3 ? token : "AM/PM", '/')[date.getHour() / 12];
                        case '[' -> padded(elapsed(serial, token), width - 2);
                        default -> token;
                    });
        }
        return text.toString();
    }

    /** {@code [h]}, {@code [m]} and {@code [s]} count on past the end of a day. */
    private static long elapsed(Duration serial, String token) {
        return switch (Character.toLowerCase(token.charAt(1))) {
            case 'h' -> serial.toHours();
            case 'm' -> serial.toMinutes();
            default -> serial.toSeconds();
        };
    }

    private static String padded(long number, int width) {
        return StringUtils.leftPad(Long.toString(number), width, '0');
    }
}
