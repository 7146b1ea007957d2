package dev.barid.account.health;

/** Ends a call that never left. A breaker counts every result as a success or a failure, and can ignore only an exception. */
public final class CallWithheld extends RuntimeException {
    public CallWithheld() {
        super(null, null, false, false);
    }
}
