package dev.barid.provider.support;

import dev.barid.provider.spi.Failure;
import org.jspecify.annotations.Nullable;

/** Allows one retry with a new credential before an authentication error counts as an account incident. */
public final class AuthRetry {
    private @Nullable Object firstRefused;

    /** All calls that used the first refused credential count as one refusal, as calls overlap. */
    public synchronized Failure refused(Object credential) {
        if (firstRefused == null) {
            firstRefused = credential;
        }
        return firstRefused.equals(credential) ? Failure.UNAVAILABLE : Failure.ACCOUNT_INCIDENT;
    }

    public synchronized void accepted() {
        firstRefused = null;
    }
}
