package dev.barid.notification.delivery;

import dev.barid.dispatch.Job;
import dev.barid.notification.Origin;
import dev.barid.notification.Payloads;
import dev.barid.platform.Ids;
import dev.barid.provider.AttemptId;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Departure;
import dev.barid.provider.Messenger;
import dev.barid.provider.Outgoing;
import dev.barid.provider.Traffic;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A delivery, rendered and ready for its call. */
record DeliveryJob(
        AttemptId attempt,
        int drops,
        Origin origin,
        boolean fallback,
        Traffic traffic,
        String from,
        String to,
        Payloads.Payload payload,
        String contentHash,
        @Nullable URI unsubscribeUrl,
        Messenger adapter,
        Clock clock)
        implements Job {
    @Override
    public String tenant() {
        return origin.tenant();
    }

    @Override
    public String idName() {
        return Witness.LOG_KEY;
    }

    /** A campaign's delivery, or a fallback, is made when it falls due. */
    @Override
    public Optional<Instant> askedAt() {
        return Optional.of(Ids.timeOf(origin.campaign() || fallback ? attempt.work() : origin.notificationId()));
    }

    @Override
    public CallOutcome call(Departure departure) {
        return payload.sendBy((content, attachments) -> adapter.send(
                new Outgoing(
                        attempt,
                        traffic,
                        from,
                        to,
                        content,
                        attachments,
                        Duration.between(clock.instant(), origin.expiresAt()),
                        unsubscribeUrl,
                        drops),
                () -> departure.awaitClearance() && clock.instant().isBefore(origin.expiresAt())));
    }

    @Override
    public String toString() {
        return "DeliveryJob[" + attempt + "]";
    }
}
