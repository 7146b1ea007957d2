package dev.barid.cli.remote;

/** How a command ends. */
enum ExitCode {
    DONE(0),
    /** The hub refused, or some of the work failed. */
    FAILED(1),
    /** The command line is wrong, and nothing was sent to the hub. This is picocli's code too. */
    USAGE(2),
    /** The hub did not answer, or said to try later. */
    UNAVAILABLE(3),
    /** Nothing has failed, but the outcome is still open or unknown. */
    OPEN(4);

    final int code;

    ExitCode(int code) {
        this.code = code;
    }
}
