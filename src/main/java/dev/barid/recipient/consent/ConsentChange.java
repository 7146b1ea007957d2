package dev.barid.recipient.consent;

import dev.barid.policy.ConsentEvent;
import dev.barid.recipient.IdentityHash;
import org.jspecify.annotations.Nullable;

/**
 * A consent event to record, with whom it is about and where it came from.
 *
 * @param idempotencyKey set if the event can arrive twice, so that a copy of an old event cannot undo a newer event
 */
public record ConsentChange(
        IdentityHash identity,
        ConsentEvent event,
        String source,
        @Nullable String idempotencyKey) {}
