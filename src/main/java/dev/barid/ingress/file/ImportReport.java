package dev.barid.ingress.file;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Problem;
import dev.barid.tabular.model.Column;
import dev.barid.tabular.model.TableRow;
import java.util.List;
import java.util.function.Consumer;

/** Counts what an import takes, and passes on why it refuses the rest. */
public final class ImportReport {
    public static final Fault ERASED_MEANWHILE = new Fault("", "names someone who was erased while the file was read");

    private static final int MAX_ROWS = 50_000_000;

    private final Consumer<RowError> errors;
    private int accepted;
    private int rejected;

    public ImportReport(Consumer<RowError> errors) {
        this.errors = errors;
    }

    /** Whether the row is taken, which it is if it has no fault. */
    @CanIgnoreReturnValue
    public boolean acceptOrReject(TableRow line, List<Fault> faults) {
        if (accepted + rejected == MAX_ROWS) {
            throw new Problem(Problem.Code.TOO_LARGE, "A file may have up to 50 million rows.");
        }
        if (faults.isEmpty()) {
            accepted++;
            return true;
        }
        rejected++;
        warn(line, faults);
        return false;
    }

    /** Passes faults on without refusing the row. */
    public void warn(TableRow line, List<Fault> faults) {
        for (Fault fault : faults) {
            String key = fault.field();
            String heading =
                    line.headings().getOrDefault(key, line.headings().getOrDefault(Column.normalize(key), key));
            errors.accept(new RowError(line.number(), key.isEmpty() ? null : heading, fault.reason()));
        }
    }

    public int accepted() {
        return accepted;
    }

    public int rejected() {
        return rejected;
    }
}
