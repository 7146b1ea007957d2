package dev.barid.cli.remote;

/** Ends a command with a sentence in place of a stack trace. */
final class CommandFailure extends RuntimeException {
    final ExitCode exitCode;

    CommandFailure(ExitCode exitCode, String message) {
        super(message, null, false, false);
        this.exitCode = exitCode;
    }

    static CommandFailure usage(String message) {
        return new CommandFailure(ExitCode.USAGE, message);
    }
}
