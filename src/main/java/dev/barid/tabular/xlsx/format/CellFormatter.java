package dev.barid.tabular.xlsx.format;

import dev.barid.tabular.model.Cell;
import java.util.regex.Pattern;

/** How a number format shows the number that a cell stores. */
public interface CellFormatter {
    /** What is in quotes or brackets, escaped, or padding. */
    Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].");

    Cell format(int column, double value);
}
