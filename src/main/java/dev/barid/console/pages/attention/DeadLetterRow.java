package dev.barid.console.pages.attention;

import dev.barid.catalog.Channel;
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

/** @param path the page of the delivery or shipment; null for a callback, which has no page */
record DeadLetterRow(
        DeadLetters.DeadLetter dead,
        Instant at,
        String why,
        @Nullable String path) {
    static DeadLetterRow from(DeadLetters.DeadLetter dead) {
        Instant at = Ids.timeOf(dead.id());
        String kind = dead.lane().kind();
        if (kind.equals(Tracker.WORK_KIND)) {
            String why = ReasonTexts.of(EnumNames.parse(RegistrationReason.class, dead.reason()));
            return new DeadLetterRow(dead, at, why, "/console/shipments/" + dead.id());
        }
        if (Stream.of(Channel.values()).map(Channel::toString).anyMatch(kind::equals)) {
            String why = ReasonTexts.of(EnumNames.parse(StatusReason.class, dead.reason()));
            return new DeadLetterRow(dead, at, why, "/console/deliveries/" + dead.id());
        }
        return new DeadLetterRow(dead, at, "The tenant's receiver did not take these callbacks within a day.", null);
    }
}
