package dev.barid.simulator.core.receipt;

import dev.barid.simulator.core.faults.DaemonThreads;
import dev.barid.simulator.core.faults.Delays;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.http.LoopbackOnly;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Sends the receipts of accepted messages in the order, and at the time, that the faults ask for. */
public final class ReceiptSender {
    private static final int POSTS_AT_ONCE = 64;

    /**
     * What becomes of an accepted message.
     *
     * @param settle moves the provider's own record to its final status; may run twice
     * @param receipts in their natural order. They are made and signed when their turn comes, as a million may wait
     * @param queued how long the message waits at the provider, before any delay that the faults add
     */
    public record PendingReceipts(Runnable settle, Supplier<List<WebhookPost>> receipts, Duration queued) {
        public PendingReceipts(Runnable settle, Supplier<List<WebhookPost>> receipts) {
            this(settle, receipts, Duration.ZERO);
        }
    }

    // Blocking posts on a bounded pool: a burst of receipts queues here instead of opening a connection each.
    private final ThreadPoolExecutor posters = new ThreadPoolExecutor(
            POSTS_AT_ONCE,
            POSTS_AT_ONCE,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            new DaemonThreads("receipts"),
            new ThreadPoolExecutor.DiscardPolicy());
    private final Queue<PendingReceipts> held = new ConcurrentLinkedQueue<>();
    private final AtomicInteger resets = new AtomicInteger();
    private final Delays delays;

    public ReceiptSender(Delays delays) {
        this.delays = delays;
    }

    /** Must run before the call is logged, so that whoever sees the call in the log can release its receipts. */
    public void holdIfAsked(Faults faults, PendingReceipts pending) {
        if (faults.receipts() == ReceiptMode.HELD) {
            held.add(pending);
        }
    }

    /** Runs {@code reply} before or after the receipts, as the faults say. */
    public void replyAndSend(Runnable reply, Faults faults, PendingReceipts pending) {
        Duration delay = pending.queued().plus(faults.receiptDelay());
        // The status is settled before the reply, so that with no delay an immediate look-up finds it.
        delays.after(delay, pending.settle());
        Supplier<List<WebhookPost>> receipts = () -> arrange(pending.receipts().get(), faults.receipts());
        switch (faults.receipts()) {
            case HELD, NONE -> reply.run();
            case BEFORE_REPLY -> delays.after(delay, () -> post(receipts, statuses -> reply.run()));
            case IN_ORDER, DOUBLED, REVERSED -> {
                reply.run();
                delays.after(delay, () -> post(receipts, statuses -> {}));
            }
        }
    }

    public void releaseHeld() {
        // The count is taken first, as under load new receipts are held as fast as old receipts leave.
        for (int left = held.size(); left > 0; left--) {
            PendingReceipts pending = held.poll();
            if (pending != null) {
                pending.settle().run();
                post(pending.receipts(), statuses -> {});
            }
        }
    }

    public void discardUnsent() {
        resets.incrementAndGet();
        held.clear();
    }

    public void close() {
        posters.shutdownNow();
    }

    private static List<WebhookPost> arrange(List<WebhookPost> receipts, ReceiptMode mode) {
        return switch (mode) {
            case DOUBLED ->
                receipts.stream()
                        .flatMap(receipt -> Stream.of(receipt, receipt))
                        .toList();
            case REVERSED -> {
                var reversed = new ArrayList<>(receipts);
                Collections.reverse(reversed);
                yield reversed;
            }
            default -> receipts;
        };
    }

    /** Posts the receipts one after the other, then passes the last HTTP status of each to {@code afterwards}. */
    public void post(Supplier<List<WebhookPost>> receipts, Consumer<List<Integer>> afterwards) {
        int resetsAtStart = resets.get();
        posters.execute(() -> {
            List<Integer> statuses = new ArrayList<>();
            try {
                for (WebhookPost receipt : receipts.get()) {
                    if (LoopbackOnly.isTargetOf(receipt.url())) {
                        statuses.add(WebhookPoster.post(receipt, () -> resets.get() == resetsAtStart));
                    }
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } finally {
                afterwards.accept(statuses);
            }
        });
    }
}
