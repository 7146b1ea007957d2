package dev.barid.tabular.xlsx.format;

import dev.barid.tabular.model.Cell;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes a number's digits into the placeholders of one {@link FormatSection}. {@link java.text.DecimalFormat} cannot,
 * as it allows no literal between digits, which a phone number's mask has.
 */
final class NumberPattern {
    private static final Pattern GROUPING = Pattern.compile("^[^.]*[0#?],+[0#?]");
    /** Each comma that ends a run of placeholders divides by a thousand, so {@code 0,"K"} shows 12000 as 12K. */
    private static final Pattern SCALING = Pattern.compile("(?<=[0#?.]),++(?![0#?])");

    private static final Pattern FRACTION = Pattern.compile("([0#?]+)\"?/\"?([0#?]+|[1-9]\\d{0,8})");

    private static final int MAX_DENOMINATOR_PLACES = 3;

    private final FormatSection section;
    private final String[] tokens;
    private final String shape;
    private final boolean grouped;
    private final int powerOfTen;
    private final @Nullable MatchResult fractionParts;

    NumberPattern(FormatSection section) {
        this.section = section;
        tokens = section.tokens().toArray(String[]::new);
        shape = section.shape();
        grouped = GROUPING.matcher(shape).find();
        int thousands = SCALING.matcher(shape)
                .results()
                .mapToInt(commas -> commas.group().length())
                .sum();
        powerOfTen = 2 * StringUtils.countMatches(shape, '%') - 3 * thousands;
        fractionParts = FRACTION.matcher(shape).results().findFirst().orElse(null);
        for (int i = 1; i < tokens.length; i++) {
            if (shape.charAt(i) == ',' && "0#?.,".indexOf(shape.charAt(i - 1)) >= 0) {
                tokens[i] = "";
            }
        }
    }

    String format(BigDecimal number) {
        String[] text = tokens.clone();
        BigDecimal value = number.abs().movePointRight(powerOfTen);
        int general = shape.indexOf('g');
        int exponent = shape.indexOf('e');
        boolean showsZero = false;
        if (general >= 0) {
            text[general] = value.toPlainString();
        } else if (fractionParts != null) {
            writeFraction(text, fractionParts, value);
        } else if (exponent >= 0) {
            writeScientific(text, exponent, value);
        } else {
            showsZero = writeDecimal(text, text.length, value).signum() == 0;
        }
        boolean minus = number.signum() < 0 && section.showsNumber() && !showsZero;
        return (minus ? "-" : "") + Cell.strip(String.join("", text));
    }

    /** Returns the value as it was rounded. {@code #.##} gives 5 and 0.5, where a spreadsheet shows "5." and ".5". */
    private BigDecimal writeDecimal(String[] text, int end, BigDecimal value) {
        int point = pointBefore(end);
        int[] decimals = placeholders(point, end);
        BigDecimal rounded = value.setScale(decimals.length, RoundingMode.HALF_UP);
        String whole = StringUtils.substringBefore(rounded.toPlainString(), '.');
        String fraction = StringUtils.substringAfter(rounded.toPlainString(), '.');
        boolean significant = false;
        for (int i = decimals.length - 1; i >= 0; i--) {
            significant |= fraction.charAt(i) != '0' || shape.charAt(decimals[i]) == '0';
            text[decimals[i]] = significant ? fraction.substring(i, i + 1) : "";
        }
        int[] places = placeholders(0, point);
        // A zero is left out before ".00", and in the "-"?? with which accounting formats show nothing.
        boolean hidesZero =
                shape.startsWith(".0", point) || (places.length > 0 && shape.charAt(places[places.length - 1]) == '?');
        String digits = whole.equals("0") && hidesZero ? "" : whole;
        writeInteger(text, places, digits);
        if (point < end && (places.length > 0 || decimals.length > 0)) {
            text[point] = (places.length == 0 ? digits : "") + (significant || decimals.length == 0 ? "." : "");
        }
        return rounded;
    }

    /** Fills the places from the right. The first takes all the digits that are left. */
    private void writeInteger(String[] text, int[] places, String digits) {
        IntStream.of(places).forEach(place -> text[place] = "");
        for (int right = 0; places.length > 0 && right < Math.max(places.length, digits.length()); right++) {
            int place = places[Math.max(0, places.length - 1 - right)];
            if (right < digits.length() || shape.charAt(place) == '0') {
                char digit = right < digits.length() ? digits.charAt(digits.length() - 1 - right) : '0';
                text[place] = digit + (grouped && right > 0 && right % 3 == 0 ? "," : "") + text[place];
            }
        }
    }

    /** With several places before the point, as in {@code ##0.0E+0}, the exponent is a multiple of their count. */
    private void writeScientific(String[] text, int at, BigDecimal value) {
        int step = Math.max(1, placeholders(0, pointBefore(at)).length);
        int decimals = placeholders(pointBefore(at), at).length;
        BigDecimal rounded = value.round(new MathContext(step + decimals));
        int exponent = value.signum() == 0 ? 0 : Math.floorDiv(rounded.precision() - rounded.scale() - 1, step) * step;
        writeDecimal(text, at, value.movePointLeft(exponent));
        text[at] = tokens[at].charAt(0) + (exponent < 0 ? "-" : tokens[at].endsWith("+") ? "+" : "");
        writeInteger(text, placeholders(at, text.length), Integer.toString(Math.abs(exponent)));
    }

    /** The denominator is given, as in {@code # ?/4}, or is the best that fits its places, as in {@code # ??/??}. */
    private void writeFraction(String[] text, MatchResult parts, BigDecimal value) {
        String below = parts.group(2);
        long denominator = below.matches("[1-9]\\d*")
                ? Long.parseLong(below)
                : bestDenominator(value.remainder(BigDecimal.ONE).doubleValue(), below.length());
        int[] wholePlaces = placeholders(0, parts.start());
        BigInteger numerator = value.multiply(BigDecimal.valueOf(denominator))
                .setScale(0, RoundingMode.HALF_UP)
                .toBigInteger();
        BigInteger[] mixed = numerator.divideAndRemainder(BigInteger.valueOf(denominator));
        Arrays.fill(text, parts.start(), parts.end(), "");
        if (wholePlaces.length == 0) {
            text[parts.start()] = numerator + "/" + denominator;
        } else if (mixed[1].signum() == 0) {
            writeInteger(text, wholePlaces, mixed[0].toString());
        } else {
            writeInteger(text, wholePlaces, mixed[0].signum() == 0 ? "" : mixed[0].toString());
            text[parts.start()] = mixed[1] + "/" + denominator;
        }
    }

    private static int bestDenominator(double fraction, int places) {
        int limit = (int) Math.pow(10, Math.min(places, MAX_DENOMINATOR_PLACES));
        IntToDoubleFunction error = denominator -> Math.abs(fraction - Math.rint(fraction * denominator) / denominator);
        return IntStream.range(2, limit)
                .reduce(1, (best, next) -> error.applyAsDouble(next) < error.applyAsDouble(best) ? next : best);
    }

    private int pointBefore(int end) {
        int point = shape.indexOf('.');
        return point < 0 ? end : Math.min(point, end);
    }

    private int[] placeholders(int from, int to) {
        return IntStream.range(from, to)
                .filter(i -> "0#?".indexOf(shape.charAt(i)) >= 0)
                .toArray();
    }
}
