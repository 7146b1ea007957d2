package dev.barid.tabular.text;

import java.util.regex.Pattern;

/** Follows the Markdown code fences around a table that was copied from a chat or a wiki. */
final class CodeFences {
    private static final Pattern FENCE = Pattern.compile("\\s*(`{3,}|~{3,})[\\w -]*[,;\\s]*");

    private int seen;

    /** Whether the line is a fence, or follows a closing one. Text before the first fence counts as a title. */
    boolean skips(String line) {
        if (FENCE.matcher(line).matches()) {
            seen++;
            return true;
        }
        return seen > 0 && seen % 2 == 0;
    }
}
