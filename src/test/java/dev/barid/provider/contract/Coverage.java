package dev.barid.provider.contract;

import net.jqwik.api.statistics.Statistics;

/** Keeps a property from passing because no case reached its assertions. */
public final class Coverage {
    private Coverage() {}

    /** Returns the condition, and fails the property unless it holds in at least this percentage of the cases. */
    @com.google.errorprone.annotations.CanIgnoreReturnValue
    public static boolean atLeast(int percent, String label, boolean condition) {
        Statistics.label(label)
                .collect(condition)
                .coverage(cases -> cases.check(true).percentage(share -> share >= percent));
        return condition;
    }
}
