package dev.barid.provider;

import dev.barid.catalog.Content;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One message for one address, ready to send.
 *
 * @param unsubscribeUrl null for a type that cannot be opted out of
 */
public record Outgoing(
        AttemptId attempt,
        String from,
        String to,
        Content content,
        Duration timeLeft,
        @Nullable URI unsubscribeUrl) {
    @Override
    public String toString() {
        return "Outgoing[" + attempt + "]";
    }
}
