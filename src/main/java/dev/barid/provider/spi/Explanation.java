package dev.barid.provider.spi;

import org.jspecify.annotations.Nullable;

/**
 * What a provider's code means, for people.
 *
 * @param text follows the provider's name in a sentence, as in "rejected the credentials"
 * @param nextStep whole sentences for an operator, in which {@code {file}} stands for the account's file
 */
public record Explanation(String text, @Nullable String nextStep) {
    /** For a code of which only the class is known. */
    public static Explanation of(ErrorClass errorClass) {
        return new Explanation(errorClass instanceof Refusal refusal ? of(refusal) : of((Failure) errorClass), null);
    }

    private static String of(Refusal refusal) {
        return switch (refusal) {
            case INVALID_ADDRESS -> "says that the address does not exist or is malformed";
            case OPTED_OUT -> "says that the recipient has opted out";
            case REJECTED -> "refused the message";
            case NO_ROUTE -> "cannot reach that country or network from this account";
            case UNREACHABLE -> "could not reach the recipient";
            case SUSPECT_ADDRESS -> "says that the address may no longer be in use";
            case EXPIRED_AT_PROVIDER -> "ran out of time to deliver the message";
            case OVER_LIMIT -> of(Failure.THROTTLED);
            case SENDER_OVER_LIMIT -> of(Failure.SENDER_THROTTLED);
            case ACCOUNT_FAULT -> of(Failure.ACCOUNT_INCIDENT);
            case SENDER_FAULT -> of(Failure.SENDER_INCIDENT);
        };
    }

    private static String of(Failure failure) {
        return switch (failure) {
            case THROTTLED -> "says that the account is over its rate limit";
            case SENDER_THROTTLED -> "says that one sender or recipient is over its limit";
            case DEFERRED -> "asked to try this recipient again later";
            case UNAVAILABLE -> "is unavailable for now";
            case SERVER_ERROR -> "had an error of its own";
            case ACCOUNT_INCIDENT -> "refused the account, for its login, its balance or the like";
            case SENDER_INCIDENT -> "does not let the account use this sender";
            case NO_ANSWER -> "gave no clear answer";
            case WITHHELD -> "was not called";
        };
    }
}
