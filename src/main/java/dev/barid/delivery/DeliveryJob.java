package dev.barid.delivery;

import dev.barid.infra.Ids;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.PayloadLoader;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.spi.message.RoutingAttributes;
import dev.barid.queue.Job;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A delivery, rendered and ready for its call. */
record DeliveryJob(
        AttemptId attempt,
        int drops,
        NotificationHeader origin,
        boolean fallback,
        RoutingAttributes traffic,
        String from,
        String to,
        PayloadLoader.Payload payload,
        String contentHash,
        @Nullable URI unsubscribeUrl,
        MessageSender adapter,
        Clock clock)
        implements Job {
    @Override
    public String tenant() {
        return origin.tenant();
    }

    @Override
    public String idName() {
        return DeliveryMetrics.LOG_KEY;
    }

    /** A campaign's delivery, or a fallback, is made when it falls due. */
    @Override
    public Optional<Instant> requestedAt() {
        return Optional.of(Ids.timeOf(origin.campaign() || fallback ? attempt.work() : origin.notificationId()));
    }

    @Override
    public CallOutcome call(CallGate gate) {
        return payload.sendWith((content, attachments) -> adapter.send(
                        List.of(new OutboundMessage(
                                attempt,
                                traffic,
                                from,
                                to,
                                content,
                                attachments,
                                Duration.between(clock.instant(), origin.expiresAt()),
                                unsubscribeUrl,
                                drops)),
                        () -> gate.permit()
                                .thenApply(permitted ->
                                        permitted && clock.instant().isBefore(origin.expiresAt())))
                .join()
                .get(0));
    }

    @Override
    public String toString() {
        return "DeliveryJob[" + attempt + "]";
    }
}
