package dev.barid.campaign;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The subscribers of a topic whom a notification is for.
 *
 * @param except the hashes of the users to leave out
 * @param occurrence if set, only those in whose zone it is due
 */
public record TopicSelection(
        @JsonProperty("topic") String topic,
        @JsonProperty("except") Set<String> except,
        @JsonProperty("occurrence") @Nullable Occurrence occurrence) {
    public TopicSelection dueAt(Occurrence due) {
        return new TopicSelection(topic, except, due);
    }
}
