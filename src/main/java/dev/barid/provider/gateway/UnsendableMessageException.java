package dev.barid.provider.gateway;

import static java.util.Objects.requireNonNull;

/** The gateway's request cannot carry this message unchanged, so the message is refused. */
final class UnsendableMessageException extends RuntimeException {
    UnsendableMessageException(String code) {
        super(code, null, false, false);
    }

    String code() {
        return requireNonNull(getMessage());
    }
}
