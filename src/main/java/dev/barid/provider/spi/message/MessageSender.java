package dev.barid.provider.spi.message;

import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import java.util.Optional;

/** The adapter of an account that sends messages. Every one passes {@code AdapterContract}. */
public interface MessageSender extends Adapter {

    /** Makes at most one request, within the account's timeout, and answers with a value however it ends. */
    CallOutcome send(OutboundMessage message, CallGate gate);

    /** Whether the provider takes a second request for one piece of work as the first, so that an unanswered one may be repeated. */
    default boolean isIdempotent() {
        return false;
    }

    /** Whether the provider asks for a repeat after an error of its own, and the recipient is shown only one of the two. */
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
