package dev.barid.console.pages.attention;

import dev.barid.catalog.Channel;
import dev.barid.console.pages.search.DeliveryRow;
import dev.barid.console.view.ReasonTexts;
import dev.barid.delivery.StatusReason;
import dev.barid.infra.EnumNames;
import dev.barid.infra.Ids;
import dev.barid.provider.spi.tracking.Tracker;
import dev.barid.queue.DeadLetters;
import dev.barid.shipment.model.RegistrationReason;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** @param message null for a shipment or a callback */
record DeadLetterRow(DeadLetters.DeadLetter dead, @Nullable DeliveryRow message, boolean expired) {
    /** A shipment gets all its time again when it is replayed. */
    static boolean hasExpired(DeadLetters.DeadLetter dead, Instant now) {
        Instant expiry = dead.expiresAt();
        return isMessage(dead) && expiry != null && !expiry.isAfter(now);
    }

    static boolean isMessage(DeadLetters.DeadLetter dead) {
        return Stream.of(Channel.values())
                .map(Channel::toString)
                .anyMatch(dead.lane().kind()::equals);
    }

    static String why(DeadLetters.DeadLetter dead) {
        if (dead.lane().kind().equals(Tracker.WORK_KIND)) {
            return ReasonTexts.of(EnumNames.parse(RegistrationReason.class, dead.reason()));
        }
        return isMessage(dead)
                ? ReasonTexts.of(EnumNames.parse(StatusReason.class, dead.reason()))
                : "The tenant's receiver did not take these callbacks within a day.";
    }

    String sentence() {
        return why(dead);
    }

    boolean shipment() {
        return dead.lane().kind().equals(Tracker.WORK_KIND);
    }

    Instant at() {
        return Ids.timeOf(dead.id());
    }
}
