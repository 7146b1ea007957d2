package dev.barid.callback;

import dev.barid.account.Account;
import dev.barid.account.AdapterContext;
import dev.barid.catalog.CallbackSettings;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.queue.CallResult;
import dev.barid.queue.Lane;
import dev.barid.queue.LaneMessage;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Posts alerts like callbacks, but not through the lanes: an alert that the broker is down, or that a lane is stuck,
 * cannot wait in a lane.
 */
@Component
public class AlertWebhook implements AutoCloseable {
    /** Alerts are stored under this tenant name, which no real tenant can have. */
    private static final String OWNER = "_alerts";

    private static final TrafficClass CLASS = TrafficClass.NORMAL;
    private static final Lane LANE = CallbackPublisher.laneOf(CLASS);
    private static final int MAX_POSTS_PER_RUN = 20;
    private static final Duration LEASE = Duration.ofMinutes(1);

    private final @Nullable CallbackSender receiver;
    private final CallbackStore store;
    private final CallbackQueue queue;
    private final Clock clock;

    AlertWebhook(
            @Nullable CallbackSettings alertReceiver,
            CallbackStore store,
            CallbackQueue queue,
            CamelContext camel,
            FieldEncryptor encryptor,
            Clock clock) {
        this.receiver = alertReceiver == null ? null : open(alertReceiver, camel, encryptor, clock);
        this.store = store;
        this.queue = queue;
        this.clock = clock;
    }

    private static CallbackSender open(
            CallbackSettings settings, CamelContext camel, FieldEncryptor encryptor, Clock clock) {
        Account account = ReceiverAccounts.accountOf(OWNER, settings);
        return new CallbackSender(settings, new AdapterContext(account, camel, settings.url(), clock, encryptor));
    }

    /** Call this in the transaction that opened or resolved the alerts. */
    public void add(List<Alert> changed) {
        if (receiver != null && !changed.isEmpty()) {
            List<CallbackPublisher.Event> events = changed.stream()
                    .map(alert -> new CallbackPublisher.Event(
                            OWNER, CLASS, alert.isOpen() ? "alert.opened" : "alert.resolved", alert))
                    .toList();
            store.add(events, clock.instant());
        }
    }

    /** Posts one at a time and stops at a failure, so a receiver that hangs delays a shutdown by only one call. */
    public void postDue() {
        if (receiver == null) {
            return;
        }
        store.sweep(LANE, clock.instant());
        int posted = 0;
        while (posted < MAX_POSTS_PER_RUN && postNext(receiver)) {
            posted++;
        }
    }

    private boolean postNext(CallbackSender to) {
        long number = ThreadLocalRandom.current().nextLong();
        var laneMessage = new LaneMessage(LANE, ReceiverAccounts.nameOf(OWNER), number, false, List.of());
        Instant start = clock.instant();
        List<UUID> queued = store.queue(laneMessage, OWNER, 1, start);
        List<CallbackStore.Claimed> claimed = queued.isEmpty() ? List.of() : store.claim(laneMessage.of(queued), LEASE);
        if (claimed.isEmpty()) {
            return false;
        }
        var post = new CallbackQueue.Post(claimed.get(0), to);
        CallOutcome outcome = post.call(CallGate.OPEN);
        queue.record(
                CLASS, List.of(new CallResult(laneMessage, post.attempt(), post, start, clock.instant(), outcome)));
        return outcome instanceof CallOutcome.Accepted;
    }

    @Override
    public void close() {
        if (receiver != null) {
            receiver.close();
        }
    }
}
