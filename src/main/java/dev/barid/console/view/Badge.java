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
        return new Badge(
                Formats.label(state),
                switch (state) {
                    case PLANNED, QUEUED, SENDING, PROVIDER_ACCEPTED -> Tone.BUSY;
                    case DELIVERED, READ -> Tone.GOOD;
                    case UNKNOWN, SUPPRESSED, EXPIRED -> Tone.WARN;
                    case FAILED_PERMANENT, DEAD_LETTER -> Tone.BAD;
                });
    }

    public static Badge of(NotificationView.State state) {
        return new Badge(
                Formats.label(state),
                switch (state) {
                    case ACCEPTED, RUNNING -> Tone.BUSY;
                    case HELD, PAUSED -> Tone.WARN;
                    case DONE -> Tone.GOOD;
                    case CANCELLED -> Tone.PLAIN;
                });
    }

    public static Badge of(Registration state) {
        return new Badge(
                Formats.label(state),
                switch (state) {
                    case PENDING, SUBMITTING -> Tone.BUSY;
                    case REGISTERED -> Tone.GOOD;
                    case UNKNOWN, NEEDS_CORRECTION -> Tone.WARN;
                    case DEAD_LETTER -> Tone.BAD;
                    case STOPPED -> Tone.PLAIN;
                });
    }
}
