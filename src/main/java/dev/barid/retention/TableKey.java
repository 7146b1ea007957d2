package dev.barid.retention;

/** A table and its time-ordered id column, by which the table is read in batches. */
public record TableKey(String table, String column) {

    public static final TableKey CALLBACKS = new TableKey("callback", "id");
    public static final TableKey UNMATCHED_EVENTS = new TableKey("unmatched_event", "id");
}
