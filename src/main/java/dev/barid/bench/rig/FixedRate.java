package dev.barid.bench.rig;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.LongPredicate;

/** The bench's timing: requests at a fixed rate, and polling for a condition. */
public final class FixedRate {
    private FixedRate() {}

    /**
     * Starts requests at a fixed rate, without waiting for replies, and returns when all are answered.
     *
     * @param keepGoing is tested before each request, with the number made so far
     * @param request is given the time at which it was due
     */
    public static void run(Duration interval, LongPredicate keepGoing, Function<Instant, CompletableFuture<?>> request)
            throws InterruptedException {
        var replies = new ArrayList<CompletableFuture<?>>();
        Instant start = Instant.now();
        while (keepGoing.test(replies.size())) {
            Instant due = start.plus(interval.multipliedBy(replies.size()));
            TimeUnit.NANOSECONDS.sleep(Duration.between(Instant.now(), due).toNanos());
            replies.add(request.apply(due));
        }
        replies.forEach(CompletableFuture::join);
    }

    /** Waits until the condition holds or the timeout has passed. */
    public static void await(BooleanSupplier condition, Duration timeout) throws InterruptedException {
        Instant giveUpAt = Instant.now().plus(timeout);
        while (!condition.getAsBoolean() && Instant.now().isBefore(giveUpAt)) {
            Thread.sleep(250);
        }
    }
}
