package dev.barid.notification.delivery;

/**
 * What a campaign counts a delivery as. Queued and sending count as planned, so the lanes never touch the counters.
 *
 * @param due it waits only for its turn, or is in a lane
 */
record Stage(DeliveryState state, boolean due) {
    /** Also what a recipient counts as before the delivery is made. */
    static final Stage WAITING = new Stage(DeliveryState.PLANNED, false);
}
