package dev.barid.ingress.file;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Problem;
import dev.barid.tabular.model.Column;
import dev.barid.tabular.model.TableRow;
import java.util.List;
import java.util.function.Consumer;

/** Counts the accepted and rejected rows of an import, and passes on the reasons. */
public final class ImportReport {
    public static final Fault ERASED_MEANWHILE = new Fault("", "names someone who was erased while the file was read");

    private static final int MAX_ROWS = 50_000_000;

    private final Consumer<RowError> errors;
    private int accepted;
    private int rejected;

    public ImportReport(Consumer<RowError> errors) {
        this.errors = errors;
    }

    /** Accepts the row if it has no fault, and returns whether it did. */
    @CanIgnoreReturnValue
    public boolean acceptOrReject(TableRow row, List<Fault> faults) {
        if (accepted + rejected == MAX_ROWS) {
            throw Problem.tooLarge("A file may have up to 50 million rows.");
        }
        if (faults.isEmpty()) {
            accepted++;
            return true;
        }
        rejected++;
        faults.forEach(fault -> warn(row, fault));
        return false;
    }

    /** Reports a fault without rejecting the row. */
    public void warn(TableRow row, Fault fault) {
        String key = fault.field();
        String heading = row.headings().getOrDefault(key, row.headings().getOrDefault(Column.normalize(key), key));
        errors.accept(new RowError(row.number(), key.isEmpty() ? null : heading, fault.reason()));
    }

    public int accepted() {
        return accepted;
    }

    public int rejected() {
        return rejected;
    }
}
