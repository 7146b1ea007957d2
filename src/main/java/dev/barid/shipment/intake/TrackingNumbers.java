package dev.barid.shipment.intake;

import dev.barid.infra.address.PastedText;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Field;
import dev.barid.provider.spi.tracking.TrackingRules;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Normalises and checks tracking numbers, from requests and files alike. */
public final class TrackingNumbers {
    private static final String SPREADSHEET =
            "a spreadsheet turned this into a number. Format the column as text and export it again";
    private static final Pattern SCIENTIFIC =
            Pattern.compile("\\d[.,]\\d+E\\+?\\d{1,3}|\\dE\\+\\d{1,3}", Pattern.CASE_INSENSITIVE);
    private static final Pattern EXACT_AS_NUMBER = Pattern.compile("\\d{1,15}");
    private static final Pattern AS_DECIMAL = Pattern.compile("\\d+[.,]0+");

    /** A spreadsheet rounds a long number to 15 significant digits followed by zeros. */
    private static final Pattern ROUNDED = Pattern.compile("[1-9]\\d{9}(?=(0*[1-9]){3})\\d{5}0{5,}");

    /** Exports stop a spreadsheet from converting a number by writing {@code ="0034"} or {@code '0034}. */
    private static final Pattern KEPT_AS_TEXT = Pattern.compile("=\"(.*)\"|'(.*)");

    /** No carrier prints a number in groups this long. */
    private static final int WHOLE_NUMBER = 10;

    private static final int MAX_LENGTH = 200;

    private TrackingNumbers() {}

    /** @param fromFile whether a spreadsheet may have damaged the number */
    static String read(Field field, TrackingRules rules, boolean fromFile) {
        return field.text(typed -> {
            boolean losesDigits =
                    field.node().isNumber() && !EXACT_AS_NUMBER.matcher(typed).matches();
            BadValue.check(!losesDigits, "must be a string: as a number it loses digits and leading zeros");
            BadValue.check(!fromFile || !ROUNDED.matcher(typed).matches(), "has lost its last digits: " + SPREADSHEET);
            List<String> groups = groupsOf(typed);
            boolean namesCarrier = groups.size() > 1 && rules.carriers().isName(groups.get(0));
            BadValue.check(!namesCarrier, "starts with a carrier's name, which belongs in carrier");
            return rules.numberCheck().apply(normalise(typed));
        });
    }

    /** Removes spaces and makes letters upper case, as carriers ignore case. Leading zeros and hyphens stay. */
    public static String normalise(String typed) {
        List<String> groups = groupsOf(typed);
        String joined = String.join("", groups);
        boolean converted = SCIENTIFIC.matcher(joined).matches()
                || AS_DECIMAL.matcher(joined).matches();
        BadValue.check(!converted, "is not a tracking number: " + SPREADSHEET);
        long numbers =
                groups.stream().filter(group -> group.length() >= WHOLE_NUMBER).count();
        BadValue.check(numbers <= 1, "holds more than one number; give each its own shipment");
        BadValue.check(!joined.isEmpty(), "must not be empty");
        BadValue.check(joined.matches("[!-~]+"), "may hold only Latin letters and digits");
        return joined.toUpperCase(Locale.ROOT);
    }

    private static List<String> groupsOf(String typed) {
        BadValue.check(typed.length() <= MAX_LENGTH, "is too long to be a tracking number");
        String text = PastedText.clean(typed);
        Matcher kept = KEPT_AS_TEXT.matcher(text);
        return List.of(
                (kept.matches() ? kept.replaceFirst("$1$2") : text).strip().split("\\s+", -1));
    }
}
