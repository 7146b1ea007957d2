package dev.barid.channel.inbox;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A message as the API shows it to its user. In each inbox, a newer message has a higher position. */
public record InboxMessage(
        UUID deliveryId,
        long position,
        @JsonUnwrapped InboxContent content,
        Instant createdAt,
        @Nullable Instant readAt,
        boolean archived) {}
