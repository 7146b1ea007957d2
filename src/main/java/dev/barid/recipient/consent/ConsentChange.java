package dev.barid.recipient.consent;

import dev.barid.policy.ConsentEvent;
import dev.barid.recipient.IdentityHash;
import org.jspecify.annotations.Nullable;

/**
 * A word, with whose it is and where it came from.
 *
 * @param idempotencyKey names the event, if it can come twice, so that a copy of an old one cannot undo a newer
 */
public record ConsentChange(
        IdentityHash identity,
        ConsentEvent event,
        String source,
        @Nullable String idempotencyKey) {}
