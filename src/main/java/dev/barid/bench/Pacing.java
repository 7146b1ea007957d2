package dev.barid.bench;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

final class Pacing {

    private Pacing() {}

    /** Starts requests at a fixed rate, whatever the replies do, each told when it was due. Returns when all are answered. */
    static void run(Duration apart, long count, Function<Instant, CompletableFuture<?>> request)
            throws InterruptedException {
        var replies = new ArrayList<CompletableFuture<?>>();
        Instant start = Instant.now();
        for (long index = 0; index < count; index++) {
            Instant due = start.plus(apart.multipliedBy(index));
            TimeUnit.NANOSECONDS.sleep(Duration.between(Instant.now(), due).toNanos());
            replies.add(request.apply(due));
        }
        replies.forEach(CompletableFuture::join);
    }
}
