package dev.barid.console.view;

import dev.barid.delivery.DeliveryState;
import dev.barid.infra.EnumNames;
import dev.barid.notification.status.NotificationView;
import dev.barid.shipment.model.Registration;

/** A state, shown as a coloured label. */
public record Badge(String label, Tone tone) {
    public enum Tone {
        GOOD,
        BUSY,
        WARN,
        BAD,
        PLAIN;

        @Override
        public String toString() {
            return EnumNames.of(this);
        }
    }

    public static Badge of(DeliveryState state) {
        return switch (state) {
            case PLANNED -> new Badge("Waiting", Tone.BUSY);
            case QUEUED -> new Badge("Next in line", Tone.BUSY);
            case SENDING -> new Badge("Sending", Tone.BUSY);
            case PROVIDER_ACCEPTED -> new Badge("Sent", Tone.BUSY);
            case DELIVERED -> new Badge("Delivered", Tone.GOOD);
            case READ -> new Badge("Opened", Tone.GOOD);
            case UNKNOWN -> new Badge("Outcome unknown", Tone.WARN);
            case SUPPRESSED -> new Badge("Not sent", Tone.WARN);
            case EXPIRED -> new Badge("Expired", Tone.WARN);
            case FAILED_PERMANENT -> new Badge("Failed", Tone.BAD);
            case DEAD_LETTER -> new Badge("Given up", Tone.BAD);
        };
    }

    public static Badge of(NotificationView.State state) {
        return switch (state) {
            case HELD -> new Badge("Needs approval", Tone.WARN);
            case ACCEPTED -> new Badge("Not started", Tone.BUSY);
            case RUNNING -> new Badge("Running", Tone.BUSY);
            case PAUSED -> new Badge("Paused", Tone.WARN);
            case DONE -> new Badge("Done", Tone.PLAIN);
            case CANCELLED -> new Badge("Cancelled", Tone.PLAIN);
        };
    }

    public static Badge of(Registration state) {
        return switch (state) {
            case PENDING -> new Badge("Waiting", Tone.BUSY);
            case SUBMITTING -> new Badge("Registering", Tone.BUSY);
            case REGISTERED -> new Badge("Registered", Tone.GOOD);
            case UNKNOWN -> new Badge("Not confirmed", Tone.WARN);
            case NEEDS_CORRECTION -> new Badge("Needs correction", Tone.WARN);
            case DEAD_LETTER -> new Badge("Given up", Tone.BAD);
            case STOPPED -> new Badge("Stopped", Tone.PLAIN);
        };
    }
}
