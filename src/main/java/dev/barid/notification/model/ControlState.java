package dev.barid.notification.model;

/** What its sender has told a notification to do. */
public enum ControlState {
    /** Waits for approval. */
    HELD,
    ACTIVE,
    PAUSED,
    CANCELLED
}
