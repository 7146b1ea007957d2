package dev.barid.delivery;

/** What a delivery is counted as. Sending counts as planned, so a claim never touches a campaign's counters. */
public record CountedState(DeliveryState state, Reach reach) {
    /** Also what a recipient counts as before the delivery is made. */
    static final CountedState WAITING = new CountedState(DeliveryState.PLANNED, Reach.NOT_YET);

    /** How far it has come toward a provider, where its state leaves that open. */
    public enum Reach {
        NOT_YET,
        /** It waits only for its turn, or is being sent. */
        DUE,
        NOT_TAKEN,
        IN_DOUBT,
        TAKEN
    }

    static CountedState of(DeliveryState state, boolean waits, boolean maybeSent, boolean hasMessageId) {
        return switch (state) {
            case PLANNED, QUEUED, SENDING -> new CountedState(DeliveryState.PLANNED, waits ? Reach.NOT_YET : Reach.DUE);
            case PROVIDER_ACCEPTED, DELIVERED, READ -> new CountedState(state, Reach.TAKEN);
            case UNKNOWN -> new CountedState(state, Reach.IN_DOUBT);
            case SUPPRESSED, EXPIRED -> new CountedState(state, Reach.NOT_TAKEN);
            case FAILED_PERMANENT, DEAD_LETTER ->
                new CountedState(state, hasMessageId ? Reach.TAKEN : maybeSent ? Reach.IN_DOUBT : Reach.NOT_TAKEN);
        };
    }
}
