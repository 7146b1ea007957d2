package dev.barid.channel.inbox;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A message as the API shows it to its user.
 *
 * @param position higher for a newer message of the same inbox
 */
public record InboxMessage(
        UUID deliveryId,
        long position,
        @JsonUnwrapped InboxContent content,
        Instant createdAt,
        @Nullable Instant readAt,
        boolean archived) {}
