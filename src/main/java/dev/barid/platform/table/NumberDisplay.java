package dev.barid.platform.table;

import java.util.regex.Pattern;

/** How a number format shows the number that a cell stores. */
interface NumberDisplay {
    /** What is in quotes or brackets, escaped, or padding. */
    Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].");

    Cell show(int column, double value);
}
