package dev.barid.simulator.core.tracking;

import dev.barid.simulator.core.faults.Delays;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.receipt.ReceiptSender;
import dev.barid.simulator.core.receipt.WebhookPost;
import dev.barid.simulator.core.receipt.WebhookSetting;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.IntConsumer;

/** Sends tracking pushes as the faults ask. One number's pushes go one at a time, so that their order is known. */
final class TrackingPushes {
    /** @param onEnd is given the status of the webhook's answer, or 0 when there was none */
    record PendingPush(String number, Function<URI, WebhookPost> signedFor, IntConsumer onEnd) {}

    private record Queued(PendingPush push, int copies) {}

    final WebhookSetting webhook = new WebhookSetting();
    private final Delays delays;
    private final ReceiptSender sender;
    private final List<PendingPush> held = new ArrayList<>();
    // Has an entry for a number while one of its pushes is being posted.
    private final Map<String, Queue<Queued>> waiting = new HashMap<>();

    TrackingPushes(Delays delays, ReceiptSender sender) {
        this.delays = delays;
        this.sender = sender;
    }

    void send(PendingPush push, Faults faults) {
        switch (faults.receipts()) {
            case NONE -> push.onEnd().accept(SimulatedReply.NO_STATUS);
            case HELD -> hold(push);
            case DOUBLED -> delays.after(faults.receiptDelay(), () -> enqueue(new Queued(push, 2)));
            case IN_ORDER, REVERSED, BEFORE_REPLY ->
                delays.after(faults.receiptDelay(), () -> enqueue(new Queued(push, 1)));
        }
    }

    synchronized void releaseHeld(Faults faults) {
        if (faults.receipts() == ReceiptMode.REVERSED) {
            Collections.reverse(held);
        }
        held.forEach(push -> enqueue(new Queued(push, 1)));
        held.clear();
    }

    synchronized void discardUnsent() {
        held.clear();
        waiting.values().forEach(Queue::clear);
        waiting.clear();
    }

    private synchronized void hold(PendingPush push) {
        held.add(push);
    }

    private synchronized void enqueue(Queued queued) {
        Queue<Queued> queue = waiting.get(queued.push().number());
        if (queue != null) {
            queue.add(queued);
        } else if (webhook.url() != null) {
            var later = new ArrayDeque<Queued>();
            waiting.put(queued.push().number(), later);
            post(queued, later);
        }
    }

    private void post(Queued queued, Queue<Queued> later) {
        PendingPush push = queued.push();
        List<WebhookPost> copies =
                Collections.nCopies(queued.copies(), push.signedFor().apply(webhook.required()));
        sender.post(() -> copies, statuses -> {
            int first = statuses.isEmpty() ? SimulatedReply.NO_STATUS : statuses.get(0);
            // A push has arrived if either copy has.
            push.onEnd().accept(statuses.contains(200) ? 200 : first);
            postNext(push.number(), later);
        });
    }

    private synchronized void postNext(String number, Queue<Queued> later) {
        if (later.isEmpty()) {
            // After a reset the number may have another queue, which must stay.
            waiting.remove(number, later);
        } else {
            post(later.remove(), later);
        }
    }
}
