package dev.barid.provider;

import java.util.Optional;

/** The adapter of an account that sends messages. Every one passes {@code AdapterContract}. */
public interface Messenger extends Adapter {

    /** Makes at most one request, within the account's timeout, and answers with a value however it ends. */
    CallOutcome send(Outgoing message, Departure departure);

    /** Whether the provider takes a second request for one piece of work as the first, so that an unanswered one may be repeated. */
    default boolean isIdempotent() {
        return false;
    }

    default Optional<LookUp> lookUp() {
        return Optional.empty();
    }
}
