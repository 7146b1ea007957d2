package dev.barid.ingress.file.consent;

import dev.barid.policy.ConsentEvent;
import dev.barid.recipient.consent.ConsentScope;
import org.jspecify.annotations.Nullable;

/**
 * An opt-in or an opt-out in a row.
 *
 * @param column the key of the column that holds the answer
 * @param dateColumn the key of the column that holds its date, if there is one
 */
public record ConsentAnswer(
        ConsentEvent.Answer value,
        ConsentScope scope,
        String column,
        @Nullable String dateColumn) {
    boolean isOptOut() {
        return value == ConsentEvent.Answer.NO;
    }

    boolean sharesChannelWith(ConsentAnswer other) {
        return scope.channel() == null || other.scope.channel() == null || scope.channel() == other.scope.channel();
    }
}
