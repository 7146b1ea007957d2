package dev.barid.retention;

/** A table's time-ordered key, along which it can be gone through a set at a time. */
record Keys(String table, String column) {

    static final Keys CALLBACKS = new Keys("callback", "id");
    static final Keys UNMATCHED_EVENTS = new Keys("unmatched_event", "id");
}
