package dev.barid.channel.inbox;

/** Which of an inbox's messages a list holds. */
public enum InboxFilter {
    /** All that are not archived. */
    CURRENT,
    /** Those that the unread count counts: neither read nor archived. */
    UNREAD,
    ARCHIVED
}
