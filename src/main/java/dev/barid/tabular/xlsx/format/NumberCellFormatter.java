package dev.barid.tabular.xlsx.format;

import dev.barid.tabular.model.Cell;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.poi.ss.format.CellFormat;
import org.apache.poi.ss.usermodel.DataFormatter;

/** Shows a number that is not a date. */
public final class NumberCellFormatter implements CellFormatter {
    /** All that Excel keeps. Any digit beyond them is noise of binary arithmetic. */
    private static final MathContext KEPT_DIGITS = new MathContext(15);

    private static final double SIXTEEN_DIGITS = 1e15;
    private static final Pattern NOT_A_DIGIT = Pattern.compile("\\D");
    private static final Pattern PLUS_IN_FRONT = Pattern.compile("\\D*\\+");
    private static final Pattern DIGIT_MASK = Pattern.compile("[0#+\\-() ]+");

    /** Accounting formats fill the cell's width with spaces, which a message has no use for. Group 1 is a literal. */
    private static final Pattern PADDING = Pattern.compile("(\"[^\"]*\"|\\\\.)|[_*].");

    private final String code;
    private final DataFormatter formatter;
    private final boolean general;
    private final boolean digitMask;

    public NumberCellFormatter(String code, DataFormatter formatter) {
        this.code = PADDING.matcher(code).replaceAll("$1");
        this.formatter = formatter;
        this.general = code.isBlank() || code.equals("@") || code.equalsIgnoreCase("General");
        this.digitMask = !code.equals("0")
                && DIGIT_MASK.matcher(LITERALS.matcher(code).replaceAll("")).matches();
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
        if (general) {
            return new Cell(column, digits, number, null, null);
        }
        try {
            String shown = Cell.strip(textOf(value));
            return new Cell(column, shown, addsInFront(shown, digits) ? null : number, null, null);
        } catch (RuntimeException unsupportedFormat) {
            return new Cell(column, digits, number, null, null);
        }
    }

    /** DataFormatter takes a literal zero for a placeholder and moves spaces, which spoils a phone number's mask. */
    private String textOf(double value) {
        return digitMask
                ? CellFormat.getInstance(Locale.US, code).apply(value).text
                : formatter.formatRawCellContents(value, -1, code);
    }

    private static boolean addsInFront(String shown, String digits) {
        String shownDigits = NOT_A_DIGIT.matcher(shown).replaceAll("");
        return shownDigits.endsWith(digits)
                && (shownDigits.length() > digits.length()
                        || PLUS_IN_FRONT.matcher(shown).lookingAt());
    }
}
