package dev.barid.api.web;

import dev.barid.infra.input.Problem;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Bounds the calls that read a whole audience, each of which keeps a core busy for as long as it takes. */
@Component
public class LongCallBulkhead {
    private static final int AT_ONCE = 4;

    private final Semaphore room = new Semaphore(AT_ONCE);

    public <T> T run(Supplier<T> work) {
        if (!room.tryAcquire()) {
            throw Problem.tryLater(
                    Problem.Code.TOO_MANY_REQUESTS,
                    "This node is busy with " + AT_ONCE + " uploads and dry runs.",
                    Duration.ofSeconds(10));
        }
        try {
            return work.get();
        } finally {
            room.release();
        }
    }
}
