package dev.barid.console.chart;

import dev.barid.delivery.DeliveryState;

/** Where a message stands, as charts tell it. Each is one filter of the feed, so a count agrees with the list behind it. */
public enum ReportedState {
    OPENED("Delivered and opened", "opened", "READ"),
    DELIVERED("Delivered", "good", "DELIVERED"),
    UNCONFIRMED("Sent, not confirmed", "unconfirmed", "PROVIDER_ACCEPTED"),
    UNKNOWN("Outcome unknown", "warn", "UNKNOWN"),
    FAILED("Failed", "bad", "failed"),
    WAITING("Waiting", "waiting", "waiting"),
    NOT_SENT("Not sent", "unknown", "SUPPRESSED");

    private final String label;
    private final String kind;
    private final String inFeed;

    ReportedState(String label, String kind, String inFeed) {
        this.label = label;
        this.kind = kind;
        this.inFeed = inFeed;
    }

    static ReportedState of(DeliveryState state) {
        return switch (state) {
            case READ -> OPENED;
            case DELIVERED -> DELIVERED;
            case PROVIDER_ACCEPTED -> UNCONFIRMED;
            case UNKNOWN -> UNKNOWN;
            case FAILED_PERMANENT, EXPIRED, DEAD_LETTER -> FAILED;
            case PLANNED, QUEUED, SENDING -> WAITING;
            case SUPPRESSED -> NOT_SENT;
        };
    }

    public String label() {
        return label;
    }

    /** The stylesheet's class that colours it. */
    String kind() {
        return kind;
    }

    String feedFilter() {
        return "&state=" + inFeed;
    }
}
