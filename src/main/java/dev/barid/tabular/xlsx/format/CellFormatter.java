package dev.barid.tabular.xlsx.format;

import static java.util.Map.entry;

import dev.barid.tabular.model.Cell;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the number that a cell stores into the text that its number format shows. */
public interface CellFormatter {
    /** The formats that a workbook names by id alone (ECMA-376, part 1, 18.8.30), for the US and without padding. */
    Map<Integer, String> BUILT_IN = Map.ofEntries(
            entry(1, "0"),
            entry(2, "0.00"),
            entry(3, "#,##0"),
            entry(4, "#,##0.00"),
            entry(5, "$#,##0;($#,##0)"),
            entry(6, "$#,##0;($#,##0)"),
            entry(7, "$#,##0.00;($#,##0.00)"),
            entry(8, "$#,##0.00;($#,##0.00)"),
            entry(9, "0%"),
            entry(10, "0.00%"),
            entry(11, "0.00E+00"),
            entry(12, "# ?/?"),
            entry(13, "# ??/??"),
            entry(15, "d-mmm-yy"),
            entry(16, "d-mmm"),
            entry(17, "mmm-yy"),
            entry(18, "h:mm AM/PM"),
            entry(19, "h:mm:ss AM/PM"),
            entry(20, "h:mm"),
            entry(21, "h:mm:ss"),
            entry(37, "#,##0;(#,##0)"),
            entry(38, "#,##0;(#,##0)"),
            entry(39, "#,##0.00;(#,##0.00)"),
            entry(40, "#,##0.00;(#,##0.00)"),
            entry(41, "#,##0;(#,##0);-"),
            entry(42, "$#,##0;$(#,##0);$-"),
            entry(43, "#,##0.00;(#,##0.00);-"),
            entry(44, "$#,##0.00;$(#,##0.00);$-"),
            entry(45, "mm:ss"),
            entry(46, "[h]:mm:ss"),
            entry(47, "mm:ss.0"),
            entry(48, "##0.0E+0"));

    /** @param declared the code that the workbook gives for this id, if any */
    static CellFormatter of(int id, @Nullable String declared, DateSystem dates) {
        String code = declared == null ? BUILT_IN.getOrDefault(id, "") : declared;
        return DateCellFormatter.of(id, code, dates).orElseGet(() -> new NumberCellFormatter(code));
    }

    Cell format(int column, double value);
}
