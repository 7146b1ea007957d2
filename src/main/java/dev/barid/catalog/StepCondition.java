package dev.barid.catalog;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.template.Params;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A step's {@code if} or {@code unless}. It asks about either an outcome or a parameter.
 *
 * @param wanted true for {@code if}
 */
public record StepCondition(
        @JsonProperty("wanted") boolean wanted,
        @JsonProperty("outcome") @Nullable MessageOutcome outcome,
        @JsonProperty("param") @Nullable String param) {
    public static final String PARAM_PREFIX = "params.";

    public boolean holds(Set<MessageOutcome> outcomes, Params params) {
        return wanted == (outcome != null ? outcomes.contains(outcome) : params.isSet(requireNonNull(param)));
    }

    public String key() {
        return wanted ? "if" : "unless";
    }

    /** As the catalog spells it. */
    @Override
    public String toString() {
        return key() + " " + (outcome != null ? outcome : PARAM_PREFIX + param);
    }
}
