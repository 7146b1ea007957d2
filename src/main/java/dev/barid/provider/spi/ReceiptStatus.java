package dev.barid.provider.spi;

/** What a receipt says, in the hub's terms. */
public enum ReceiptStatus {
    /** A status that the hub does not know. It is kept and changes nothing. */
    UNMAPPED,
    /** An event that says nothing of how far the message came: a complaint, a click, a machine's open. */
    NOTED,
    /** The provider or the carrier has the message. */
    ACCEPTED,
    FAILED,
    DELIVERED,
    READ;

    public boolean affectsState() {
        return this != UNMAPPED && this != NOTED;
    }
}
