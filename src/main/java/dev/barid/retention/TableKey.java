package dev.barid.retention;

/** A table's time-ordered key, along which it can be gone through a set at a time. */
public record TableKey(String table, String column) {

    public static final TableKey CALLBACKS = new TableKey("callback", "id");
    public static final TableKey UNMATCHED_EVENTS = new TableKey("unmatched_event", "id");
}
