package dev.barid.provider.spi;

import dev.barid.infra.EnumNames;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How a call ended. A code is the provider's own or a short word. It is never prose, which may quote addresses. */
public sealed interface CallOutcome {
    /** The provider took the message. Only a receipt can say that it arrived. */
    record Accepted(@Nullable String messageId) implements CallOutcome {}

    /** @param deadSince when the provider found the address dead, if it says */
    record Refused(Refusal refusal, String code, @Nullable Instant deadSince) implements CallOutcome {
        public Refused(Refusal refusal, String code) {
            this(refusal, code, null);
        }
    }

    /** @param retryAfter the least wait that the provider asked for, or zero */
    record Failed(Failure failure, String code, Duration retryAfter) implements CallOutcome {}

    /** {@code accepted}, {@code refused}, or the name of its {@link Failure}. */
    default String label() {
        return this instanceof Failed failed
                ? EnumNames.of(failed.failure())
                : this instanceof Accepted ? "accepted" : "refused";
    }

    default Optional<String> errorCode() {
        if (this instanceof Refused refused) {
            return Optional.of(refused.code());
        }
        return this instanceof Failed failed ? Optional.of(failed.code()) : Optional.empty();
    }

    default Optional<Failed> failedAs(Predicate<Failure> kind) {
        return this instanceof Failed failed && kind.test(failed.failure()) ? Optional.of(failed) : Optional.empty();
    }
}
