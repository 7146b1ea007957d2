package dev.barid.workflow;

public enum RunState {
    /** For a time, for what becomes of a message, or in a digest's window. */
    WAITING,
    /** Its step fell due while its notification was paused. */
    PAUSED,
    /** It has passed its last step. Its messages may still be on their way. */
    DONE,
    /** Its event went into a digest, whose own run takes the remaining steps. */
    DIGESTED,
    CANCELLED,
    EXPIRED,
    /** It could not start, or only repeated an earlier recipient. */
    SUPPRESSED
}
