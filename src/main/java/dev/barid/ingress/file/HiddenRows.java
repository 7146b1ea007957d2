package dev.barid.ingress.file;

import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.tabular.model.TableRow;
import org.jspecify.annotations.Nullable;

/** What one import does with the rows of a sheet that are hidden or filtered out, and how many it has found. */
public final class HiddenRows {
    public static final String FIELD = "hidden_rows";

    public enum Choice {
        SKIP,
        INCLUDE
    }

    private final @Nullable Choice choice;
    private int count;

    /** @param choice null to refuse a sheet with hidden rows, as only its sender knows whether they are meant */
    public HiddenRows(@Nullable Choice choice) {
        this.choice = choice;
    }

    public static HiddenRows read(Field query) {
        return new HiddenRows(query.at(FIELD).orNull(Parsers.oneOf(Choice.class)));
    }

    /** Whether a file was refused because it has hidden rows and no choice was made. */
    public static boolean caused(Problem problem) {
        return problem.faults().stream().anyMatch(fault -> fault.field().equals(FIELD));
    }

    void beginPass() {
        count = 0;
    }

    /** Also counts the row if it is hidden. Once the file is sure to be refused, no more rows are read. */
    boolean shouldRead(TableRow row) {
        count += row.hidden() ? 1 : 0;
        return choice == null ? count == 0 : (!row.hidden() || choice == Choice.INCLUDE);
    }

    void endPass() {
        if (choice == null && count > 0) {
            throw Problem.invalid(
                    FIELD,
                    "The sheet has %d hidden or filtered %s. Unhide or delete %s, or upload the file with hidden_rows=skip or hidden_rows=include."
                            .formatted(count, count == 1 ? "row" : "rows", count == 1 ? "it" : "them"));
        }
    }

    /** Returns null if no row was hidden. */
    public @Nullable Integer count() {
        return count == 0 ? null : count;
    }
}
