package dev.barid.provider.spi.message;

import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import java.util.Optional;

/** The adapter of an account that sends messages. */
public interface MessageSender extends Adapter {
    /** Makes at most one request, within the account's timeout, and returns an outcome however the request ends. */
    CallOutcome send(OutboundMessage message, CallGate gate);

    /** Whether the provider ignores a repeated idempotency key, so that an unanswered request may be repeated. */
    default boolean isIdempotent() {
        return false;
    }

    /** Whether the provider advises a retry after its own 500, and shows the recipient only one of the copies. */
    default boolean collapsesRepeats() {
        return false;
    }

    /** Whether the provider can still report a failure after it has accepted a message. */
    default boolean reportsFailures() {
        return webhook().isPresent();
    }

    default Optional<MessageLookup> lookUp() {
        return Optional.empty();
    }

    default Optional<BounceMailbox> bounceMailbox() {
        return Optional.empty();
    }
}
