package dev.barid.ingress.file.audience;

import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.template.ParamSpecs;
import dev.barid.tabular.model.Column;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What became of the file that an audience was read from.
 *
 * @param headings of the columns that can only fill parameters, as the file spells them
 * @param error why a file that was to be sent was refused as a whole
 */
public record ImportResult(
        UUID audienceId,
        String tenant,
        @Nullable String file,
        int accepted,
        int rejected,
        List<String> headings,
        @Nullable String error) {

    /** The columns that fill none of these parameters. */
    public List<String> unusedBy(ParamSpecs params) {
        Set<String> used =
                params.byName().keySet().stream().map(Column::normalize).collect(toSet());
        return headings.stream()
                .filter(heading -> !used.contains(Column.normalize(heading)))
                .toList();
    }
}
