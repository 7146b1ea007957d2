package dev.barid.imports;

import dev.barid.policy.Word;
import dev.barid.recipient.consent.Topic;
import org.jspecify.annotations.Nullable;

/**
 * A yes or a no in a row.
 *
 * @param column the key of the column that says so
 * @param dateColumn the key of a column that says when, if there is one
 */
record Mark(
        Word.Answer answer,
        Topic topic,
        String column,
        @Nullable String dateColumn) {
    boolean isNo() {
        return answer == Word.Answer.NO;
    }

    /** Whether a channel is common to both. */
    boolean sharesChannelWith(Mark other) {
        return topic.channel() == null || other.topic.channel() == null || topic.channel() == other.topic.channel();
    }
}
