package dev.barid.delivery;

/** Drawn in {@code docs/guarantees.md}. */
public enum DeliveryState {
    PLANNED,
    /** The API names it, and no delivery is ever in it: one is claimed straight from {@link #PLANNED}. */
    QUEUED,
    SENDING,
    /** A request left and nobody knows whether it arrived. Neither success nor failure. */
    UNKNOWN,
    PROVIDER_ACCEPTED,
    DELIVERED,
    READ,
    /** Nothing was sent. */
    SUPPRESSED,
    /** Nothing was sent. */
    EXPIRED,
    FAILED_PERMANENT,
    DEAD_LETTER;

    /** Whether the hub is still to make or finish a call. */
    public boolean isPending() {
        return this == PLANNED || this == QUEUED || this == SENDING;
    }

    public boolean awaitsReceipt() {
        return this == UNKNOWN || this == PROVIDER_ACCEPTED;
    }

    boolean canStillBeStopped() {
        return this == PLANNED || this == DEAD_LETTER;
    }

    /** Whether it has ended, and has not reached its recipient. */
    public boolean sentNothing() {
        return this == FAILED_PERMANENT || this == SUPPRESSED || this == EXPIRED;
    }

    public boolean hasArrived() {
        return this == DELIVERED || this == READ;
    }

    /** Once the hub has finished with a delivery, only a receipt or a late result moves it, and only a replay or {@link Delivery#reopen} leads back to sending. */
    public boolean canBecome(DeliveryState next) {
        return next == this
                || switch (this) {
                    case PLANNED, DEAD_LETTER -> next != SENDING;
                    case QUEUED, SENDING -> true;
                    case UNKNOWN, PROVIDER_ACCEPTED, DELIVERED, FAILED_PERMANENT, SUPPRESSED, EXPIRED ->
                        !next.isPending() && next != EXPIRED && next != DEAD_LETTER;

                    case READ -> false;
                };
    }
}
