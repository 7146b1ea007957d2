package dev.barid.notification.model;

/** Whether the sender lets a notification run. */
public enum ControlState {
    /** Waits for approval. */
    HELD,
    ACTIVE,
    PAUSED,
    CANCELLED
}
