package dev.barid.cli.remote;

/** How a command ends. */
enum ExitCode {
    DONE(0),
    /** The hub refused, or some of the work failed. */
    FAILED(1),
    /** As picocli also says of a wrong command line. Nothing was sent to the hub. */
    USAGE(2),
    /** No answer, or "try later". */
    UNAVAILABLE(3),
    /** Nothing has failed, but the outcome is still open or unknown. */
    OPEN(4);

    final int code;

    ExitCode(int code) {
        this.code = code;
    }
}
