package dev.barid.provider.gateway;

import static java.util.Objects.requireNonNull;

/** A message that this gateway's request cannot carry as it is. It is refused, rather than sent changed. */
final class UnsendableMessageException extends RuntimeException {
    UnsendableMessageException(String code) {
        super(code, null, false, false);
    }

    String code() {
        return requireNonNull(getMessage());
    }
}
