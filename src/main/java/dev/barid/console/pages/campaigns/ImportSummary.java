package dev.barid.console.pages.campaigns;

import dev.barid.console.view.Formats;
import dev.barid.ingress.file.RowError;
import dev.barid.ingress.file.audience.ImportResult;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What became of a recipients' file, for the partial {@code import}.
 *
 * @param unused the columns that fill no value of the message
 * @param faults the first few
 */
record ImportSummary(
        ImportResult result,
        List<String> unused,
        List<RowError> faults,
        boolean moreFaults,
        @Nullable String savedAs) {
    static String pathOf(String tenant, UUID audienceId) {
        return "/console/campaigns/audiences/" + tenant + "/" + audienceId;
    }

    String audiencePath() {
        return pathOf(result.tenant(), result.audienceId());
    }

    /** Empty if no row was refused. */
    String refusal() {
        return result.rejected() == 0
                ? ""
                : Formats.of(result.rejected()) + " of the file's "
                        + Formats.count((long) result.accepted() + result.rejected(), "row", "rows")
                        + (result.rejected() == 1 ? " was refused, and gets" : " were refused, and get")
                        + " no message.";
    }
}
