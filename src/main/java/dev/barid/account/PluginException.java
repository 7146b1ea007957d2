package dev.barid.account;

import org.apache.commons.lang3.exception.ExceptionUtils;

/** Stands in for what a plug-in threw. It keeps the stack trace and drops the message, which may quote a secret. */
public final class PluginException extends RuntimeException {
    private final String reason;

    PluginException(Throwable thrown) {
        Throwable root = ExceptionUtils.getRootCause(thrown);
        // The JVM's message for a LinkageError names only classes.
        this.reason = thrown instanceof LinkageError
                ? "needs a library that is not in plugins/, a newer Java or another version of Barid: " + thrown
                : "threw " + root.getClass().getName();
        setStackTrace(root.getStackTrace());
    }

    /** Completes a sentence about the plug-in. */
    String reason() {
        return reason;
    }

    @Override
    public String getMessage() {
        return "A plug-in " + reason;
    }
}
