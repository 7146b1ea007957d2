package dev.barid.queue.outbox;

import dev.barid.infra.Json;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.queue.FailureIsolation;
import dev.barid.queue.LaneMessage;
import dev.barid.queue.OutboxQueue;
import dev.barid.queue.Wakeups;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/**
 * Work that commits with its cause and is done later, by whichever node the broker picks. An entry stays until its
 * consumer's transaction takes it, so a message that the broker loses is relayed again and a doubled one finds nothing.
 */
@Component
public class Outbox {
    /** The weight of one message, and so of one consumer's transaction. */
    private static final int SET_WEIGHT = 500;
    /** The weight that may be with the broker. The rest waits here, where light entries can pass heavy ones. */
    private static final int WINDOW = 4_000;

    private static final Duration AFTER_A_CRASH = Duration.ofMinutes(1);

    /** A broker message. */
    public record Relayed(OutboxQueue queue, List<Long> entries) {}

    private final Database database;
    private final OutboxStore store;
    private final Wakeups wakeups;
    private final Alerts alerts;
    private final ThrottledLog failureLog;

    Outbox(Database database, OutboxStore store, Wakeups wakeups, Alerts alerts, ThrottledLog failureLog) {
        this.database = database;
        this.store = store;
        this.wakeups = wakeups;
        this.alerts = alerts;
        this.failureLog = failureLog;
    }

    /** Joins the caller's transaction, and wakes the relay once that has committed. */
    public void add(OutboxQueue queue, Collection<UUID> subjects) {
        add(queue, subjects, "", 1);
    }

    /** @param weight how many rows each subject will cost its consumer */
    public void add(OutboxQueue queue, Collection<UUID> subjects, String tenant, int weight) {
        if (!subjects.isEmpty()) {
            store.add(queue, subjects, tenant, weight);
            Database.afterCommit(() -> wakeups.triggerRelay(queue));
        }
    }

    /** The safety net under the wake-ups: after a restart, and for what the broker lost. */
    public void poll() {
        store.queuesWithWork().forEach(wakeups::triggerRelay);
    }

    public List<String> lease(OutboxQueue queue) {
        var messages = new ArrayList<String>();
        var set = new ArrayList<Long>();
        int weight = 0;
        for (OutboxStore.Entry entry :
                database.using(queue.trafficClass().pool(), () -> store.lease(queue, WINDOW, LaneMessage.LEASE))) {
            if (weight + entry.weight() > SET_WEIGHT && !set.isEmpty()) {
                messages.add(Json.text(new Relayed(queue, set)));
                set = new ArrayList<>();
                weight = 0;
            }
            set.add(entry.id());
            weight += entry.weight();
        }
        if (!set.isEmpty()) {
            messages.add(Json.text(new Relayed(queue, set)));
        }
        return messages;
    }

    public Relayed read(String message) {
        return Json.MAPPER.readValue(message, Relayed.class);
    }

    /** Gives {@code work} the subjects that are still to do, in the transaction that takes their entries. */
    public void consume(Relayed message, Consumer<List<UUID>> work) {
        OutboxQueue queue = message.queue();
        Pool pool = queue.trafficClass().pool();
        FailureIsolation.run(
                message.entries(),
                entries -> database.runInTransaction(pool, () -> work.accept(store.take(entries))),
                (entry, failure) -> {
                    failureLog.report(queue.name(), failure);
                    alerts.raise(
                            Alert.Kind.SET_ASIDE,
                            queue.name(),
                            "Outbox entry " + entry + " fails, and is tried again each minute");
                    database.runInTransaction(pool, () -> store.postpone(entry, AFTER_A_CRASH));
                });
        wakeups.triggerRelay(queue);
    }
}
