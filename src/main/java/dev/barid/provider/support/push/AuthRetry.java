package dev.barid.provider.support.push;

import dev.barid.provider.spi.Failure;
import org.jspecify.annotations.Nullable;

/** "Try once more with a new login, then it is an incident", for calls that each make one request and overlap. */
public final class AuthRetry {
    private @Nullable Object firstRefused;

    /** However many calls were under way with the first login that is refused, they count as one refusal. */
    public synchronized Failure refused(Object login) {
        if (firstRefused == null) {
            firstRefused = login;
        }
        return firstRefused.equals(login) ? Failure.UNAVAILABLE : Failure.ACCOUNT_INCIDENT;
    }

    public synchronized void accepted() {
        firstRefused = null;
    }
}
