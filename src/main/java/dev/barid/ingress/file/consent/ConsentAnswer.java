package dev.barid.ingress.file.consent;

import dev.barid.policy.ConsentEvent;
import dev.barid.recipient.consent.ConsentScope;
import org.jspecify.annotations.Nullable;

/**
 * A yes or a no in a row.
 *
 * @param column the key of the column that says so
 * @param dateColumn the key of a column that says when, if there is one
 */
public record ConsentAnswer(
        ConsentEvent.Answer value,
        ConsentScope scope,
        String column,
        @Nullable String dateColumn) {
    boolean isOptOut() {
        return value == ConsentEvent.Answer.NO;
    }

    /** Whether a channel is common to both. */
    boolean sharesChannelWith(ConsentAnswer other) {
        return scope.channel() == null || other.scope.channel() == null || scope.channel() == other.scope.channel();
    }
}
