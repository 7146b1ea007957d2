package dev.barid.provider.gateway;

import static java.util.Objects.requireNonNull;

import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.Refusal;
import java.util.Optional;

/** The gateway's request cannot carry this message unchanged, so the message is refused. */
final class UnsendableMessageException extends RuntimeException {
    private final Refusal refusal;

    UnsendableMessageException(String code) {
        this(Refusal.REJECTED, code);
    }

    UnsendableMessageException(Refusal refusal, String code) {
        super(code, null, false, false);
        this.refusal = refusal;
    }

    CallOutcome outcome() {
        return refusal.outcome(requireNonNull(getMessage()));
    }

    static Optional<Explanation> explain(String code) {
        if (code.endsWith("_unsupported")) {
            return Optional.of(new Explanation(
                    "was not called, as the request has no place for a part of this message",
                    "Add that part to request in {file}."));
        }
        return code.startsWith("unfit_for_")
                ? Optional.of(
                        new Explanation("was not called, as the request cannot carry a value of this message", null))
                : Optional.empty();
    }
}
