package dev.barid.simulator;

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
final class ReceiptSender {
    private static final int POSTS_AT_ONCE = 64;

    /**
     * What becomes of an accepted message.
     *
     * @param settle moves the provider's own record to its final status; may run twice
     * @param receipts in their natural order. They are made and signed when their turn comes, as a million may wait
     */
    record Fate(Runnable settle, Supplier<List<Receipt>> receipts) {}

    // Blocking posts on a bounded pool: a burst of receipts queues here instead of opening a connection each.
    private final ThreadPoolExecutor posters = new ThreadPoolExecutor(
            POSTS_AT_ONCE,
            POSTS_AT_ONCE,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            new DaemonThreads("receipts"),
            new ThreadPoolExecutor.DiscardPolicy());
    private final Queue<Fate> held = new ConcurrentLinkedQueue<>();
    private final AtomicInteger resets = new AtomicInteger();
    private final Delays delays;

    ReceiptSender(Delays delays) {
        this.delays = delays;
    }

    /** Comes before the call shows in the log, so that whoever sees it there can release its receipts. */
    void holdIfAsked(Faults faults, Fate fate) {
        if (faults.receipts() == Receipts.HELD) {
            held.add(fate);
        }
    }

    /** Runs {@code reply} before or after the receipts, as the faults say. */
    void sendAround(Runnable reply, Faults faults, Fate fate) {
        // Ahead of the reply, so that with no delay a look-up right after it finds the final status.
        delays.after(faults.receiptDelay(), fate.settle());
        Supplier<List<Receipt>> receipts = () -> arrange(fate.receipts().get(), faults.receipts());
        switch (faults.receipts()) {
            case HELD, NONE -> reply.run();
            case BEFORE_REPLY -> delays.after(faults.receiptDelay(), () -> post(receipts, statuses -> reply.run()));
            case IN_ORDER, DOUBLED, REVERSED -> {
                reply.run();
                delays.after(faults.receiptDelay(), () -> post(receipts, statuses -> {}));
            }
        }
    }

    void releaseHeld() {
        // Counted first: under load new receipts are held as fast as old ones leave.
        for (int left = held.size(); left > 0; left--) {
            Fate fate = held.poll();
            if (fate != null) {
                fate.settle().run();
                post(fate.receipts(), statuses -> {});
            }
        }
    }

    void forgetUnsent() {
        resets.incrementAndGet();
        held.clear();
    }

    void close() {
        posters.shutdownNow();
    }

    private static List<Receipt> arrange(List<Receipt> receipts, Receipts mode) {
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

    /** Posts one after the other, then tells the status of the last answer to each. */
    void post(Supplier<List<Receipt>> receipts, Consumer<List<Integer>> afterwards) {
        int resetsAtStart = resets.get();
        posters.execute(() -> {
            List<Integer> statuses = new ArrayList<>();
            try {
                for (Receipt receipt : receipts.get()) {
                    if (Loopback.isTargetOf(receipt.url())) {
                        statuses.add(ReceiptPoster.post(receipt, () -> resets.get() == resetsAtStart));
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
