package dev.barid.console.attention;

import dev.barid.catalog.Channel;
import dev.barid.console.Reasons;
import dev.barid.dispatch.DeadLetters;
import dev.barid.notification.delivery.StatusReason;
import dev.barid.platform.Ids;
import dev.barid.platform.Names;
import dev.barid.provider.tracking.Tracker;
import dev.barid.shipment.RegistrationReason;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** @param path of its own page, which a callback does not have */
record DeadRow(
        DeadLetters.DeadLetter dead,
        Instant at,
        String why,
        @Nullable String path) {
    static DeadRow from(DeadLetters.DeadLetter dead) {
        Instant at = Ids.timeOf(dead.id());
        String kind = dead.lane().kind();
        if (kind.equals(Tracker.WORK)) {
            return new DeadRow(
                    dead,
                    at,
                    Reasons.of(Names.parse(RegistrationReason.class, dead.reason())),
                    "/console/shipments/" + dead.id());
        }
        return Stream.of(Channel.values())
                        .anyMatch(channel -> channel.toString().equals(kind))
                ? new DeadRow(
                        dead,
                        at,
                        Reasons.of(Names.parse(StatusReason.class, dead.reason())),
                        "/console/deliveries/" + dead.id())
                : new DeadRow(dead, at, "The tenant's receiver did not take these callbacks within a day.", null);
    }
}
