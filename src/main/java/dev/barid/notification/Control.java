package dev.barid.notification;

/** What its sender has told a notification to do. */
public enum Control {
    /** Waits for approval. */
    HELD,
    ACTIVE,
    PAUSED,
    CANCELLED
}
