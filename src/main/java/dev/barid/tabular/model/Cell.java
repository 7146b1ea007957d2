package dev.barid.tabular.model;

import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A cell before it is known what its column means.
 *
 * @param column counted from zero
 * @param text as a spreadsheet shows it
 * @param number the stored number, unless its format adds digits or a plus in front
 * @param isoDate the stored date, with its time of day if it has one
 */
public record Cell(
        int column,
        String text,
        @Nullable BigDecimal number,
        @Nullable String isoDate,
        @Nullable String fault) {
    private static final char END_OF_DOS_FILE = 0x1A;
    private static final char ZERO_WIDTH_SPACE = 0x200B;
    private static final char BYTE_ORDER_MARK = 0xFEFF;

    /** Exports put an apostrophe before what a spreadsheet would take for a number or a formula. "'90s" is text. */
    private static final Pattern KEPT_AS_TEXT = Pattern.compile("(?s)'([-+=@].*|[(\\d][-+()./,: \\d]{2,})");

    private static final String BETWEEN_GOOGLE_CONTACTS_VALUES = " ::: ";

    public static Cell ofText(int column, String text) {
        String stripped = strip(text);
        if (text.length() > TableLimits.CELL_CHARS) {
            return faulty(column, "is longer than " + TableLimits.CELL_CHARS + " characters");
        }
        if (stripped.indexOf('\0') >= 0) {
            return faulty(column, "holds a NUL character, which is not text");
        }
        boolean keptAsText =
                stripped.startsWith("'") && KEPT_AS_TEXT.matcher(stripped).matches();
        return new Cell(column, keptAsText ? stripped.substring(1) : stripped, null, null, null);
    }

    public static Cell faulty(int column, String fault) {
        return new Cell(column, "", null, null, fault);
    }

    /** Unlike {@link String#strip}, also strips no-break spaces, padding, and the marks between joined files. */
    public static String strip(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isPadding(text.charAt(start))) {
            start++;
        }
        while (start < end && isPadding(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isPadding(char c) {
        return Character.isWhitespace(c)
                || Character.isSpaceChar(c)
                || c == '\0'
                || c == ZERO_WIDTH_SPACE
                || c == BYTE_ORDER_MARK
                || c == END_OF_DOS_FILE;
    }

    /** Returns the text as an id or an address: without a leading apostrophe, and only the first of several. */
    String identifier() {
        String first = StringUtils.substringBefore(text, BETWEEN_GOOGLE_CONTACTS_VALUES);
        return first.startsWith("'") ? StringUtils.strip(first, "'") : first;
    }

    public boolean isEmpty() {
        return text.isEmpty() && number == null && fault == null;
    }

    /** The column as a spreadsheet names it: A to Z, then AA. */
    String letter() {
        var letters = new StringBuilder();
        for (int rest = column; rest >= 0; rest = rest / 26 - 1) {
            letters.insert(0, (char) ('A' + rest % 26));
        }
        return letters.toString();
    }

    @Override
    public String toString() {
        return "Cell[" + letter() + "]";
    }
}
