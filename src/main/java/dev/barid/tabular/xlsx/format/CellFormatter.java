package dev.barid.tabular.xlsx.format;

import dev.barid.tabular.model.Cell;
import org.jspecify.annotations.Nullable;

/** Turns the number that a cell stores into the text that its number format shows. */
public interface CellFormatter {
    /** @param declared the code that the workbook gives for this id, if any */
    static CellFormatter of(int id, @Nullable String declared, DateSystem dates) {
        String code = declared == null ? builtIn(id) : declared;
        return DateCellFormatter.of(id, code, dates).orElseGet(() -> new NumberCellFormatter(code));
    }

    Cell format(int column, double value);

    /** The formats that a workbook names by id alone (ECMA-376, part 1, 18.8.30), for the US and without padding. */
    private static String builtIn(int id) {
        return switch (id) {
            case 1 -> "0";
            case 2 -> "0.00";
            case 3 -> "#,##0";
            case 4 -> "#,##0.00";
            case 5, 6 -> "$#,##0;($#,##0)";
            case 7, 8 -> "$#,##0.00;($#,##0.00)";
            case 9 -> "0%";
            case 10 -> "0.00%";
            case 11 -> "0.00E+00";
            case 12 -> "# ?/?";
            case 13 -> "# ??/??";
            case 15 -> "d-mmm-yy";
            case 16 -> "d-mmm";
            case 17 -> "mmm-yy";
            case 18 -> "h:mm AM/PM";
            case 19 -> "h:mm:ss AM/PM";
            case 20 -> "h:mm";
            case 21 -> "h:mm:ss";
            case 37, 38 -> "#,##0;(#,##0)";
            case 39, 40 -> "#,##0.00;(#,##0.00)";
            case 41 -> "#,##0;(#,##0);-";
            case 42 -> "$#,##0;$(#,##0);$-";
            case 43 -> "#,##0.00;(#,##0.00);-";
            case 44 -> "$#,##0.00;$(#,##0.00);$-";
            case 45 -> "mm:ss";
            case 46 -> "[h]:mm:ss";
            case 47 -> "mm:ss.0";
            case 48 -> "##0.0E+0";
            default -> "";
        };
    }
}
