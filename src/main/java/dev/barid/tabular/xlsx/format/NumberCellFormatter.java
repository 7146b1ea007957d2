package dev.barid.tabular.xlsx.format;

import dev.barid.tabular.model.Cell;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Formats a number that is not a date. */
final class NumberCellFormatter implements CellFormatter {
    static final NumberCellFormatter GENERAL = new NumberCellFormatter("General");

    /** Excel keeps 15 digits. Any digit beyond them is noise of binary arithmetic. */
    private static final MathContext KEPT_DIGITS = new MathContext(15);

    private static final double SIXTEEN_DIGITS = 1e15;
    private static final Pattern PLUS_IN_FRONT = Pattern.compile("\\D*\\+");

    private final List<FormatSection> sections;
    private final List<NumberPattern> patterns;

    /** The fourth section is for text, and so is any with an {@code @}. A lone section with no digits counts as General. */
    NumberCellFormatter(String code) {
        List<FormatSection> all = FormatSection.parse(code);
        this.sections = all.stream()
                .limit(3)
                .filter(section -> !section.shape().contains("@") && (all.size() > 1 || section.showsNumber()))
                .toList();
        this.patterns = sections.stream().map(NumberPattern::new).toList();
    }

    @Override
    public Cell format(int column, double value) {
        if (Math.abs(value) >= SIXTEEN_DIGITS) {
            return Cell.faulty(
                    column,
                    "has more than 15 digits, which a spreadsheet rounds: format the column as text and enter it again");
        }
        BigDecimal number = BigDecimal.valueOf(value).round(KEPT_DIGITS).stripTrailingZeros();
        String digits = number.toPlainString();
        int section = sectionFor(value);
        String shown = section < 0
                ? digits
                : patterns.get(section).format(writesOwnSign(section, value) ? number.abs() : number);
        return new Cell(column, shown, addsInFront(shown, digits) ? null : number, null, null);
    }

    /** A section for negative numbers has a sign of its own, such as brackets. One that differs only in colour needs a minus. */
    private boolean writesOwnSign(int section, double value) {
        if (value >= 0 || section == sectionFor(0)) {
            return false;
        }
        int positive = sectionFor(-value);
        return positive < 0
                || !sections.get(section).tokens().equals(sections.get(positive).tokens());
    }

    /** Without conditions, the sections are for positive numbers, negative numbers and zero. Returns -1 if none fits. */
    private int sectionFor(double value) {
        for (int i = 0; i < sections.size(); i++) {
            DoublePredicate condition = sections.get(i).condition();
            boolean byDefault = i == sections.size() - 1
                    || (i == 1 ? value < 0 : value > 0 || (value == 0 && sections.size() == 2));
            if (condition == null ? byDefault : condition.test(value)) {
                return i;
            }
        }
        return -1;
    }

    private static boolean addsInFront(String shown, String digits) {
        String shownDigits = StringUtils.getDigits(shown);
        return shownDigits.endsWith(digits)
                && (shownDigits.length() > digits.length()
                        || PLUS_IN_FRONT.matcher(shown).lookingAt());
    }
}
