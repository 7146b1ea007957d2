package dev.barid.provider;

import dev.barid.catalog.Content;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One message for one address, ready to send.
 *
 * @param to a number, an e-mail address, a device token or, for the inbox, a user id
 * @param unsubscribeUrl null for a type that cannot be opted out of
 */
public record Outgoing(
        AttemptId attempt,
        Traffic traffic,
        String from,
        String to,
        Content content,
        List<Attachment> attachments,
        Duration timeLeft,
        @Nullable URI unsubscribeUrl) {
    @Override
    public String toString() {
        return "Outgoing[" + attempt + "]";
    }
}
