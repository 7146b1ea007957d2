package dev.barid.infra.memory;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.stereotype.Component;

/** The heap budget for decrypted parameters and recipients, which fan-out, campaigns and rendering share. */
@Component
public class ContentMemory {
    /** Shorter than the time that a transaction may stay idle. */
    private static final Duration TIMEOUT = Duration.ofSeconds(8);

    /** Extends a transient exception, so that the work is retried as after an outage and is not treated as faulty. */
    public static final class Exhausted extends TransientDataAccessException {
        Exhausted() {
            super("The heap is busy with other large notifications");
        }
    }

    private final MemoryBudget budget = new MemoryBudget(HeapShare.DECRYPTED_CONTENT.bytes());

    /** Runs {@code work} once there is room to decrypt {@code storedBytes}. Calls must not nest. */
    public <T> T withReserved(long storedBytes, Supplier<T> work) {
        try (var reserved =
                budget.reserve(HeapEstimate.ofStored(storedBytes), TIMEOUT).orElseThrow(Exhausted::new)) {
            return work.get();
        }
    }

    public <T> void inBatches(List<T> items, ToLongFunction<T> storedBytes, Consumer<List<T>> work) {
        for (List<T> batch : Batches.splitByBytes(items, storedBytes)) {
            withReserved(batch.stream().mapToLong(storedBytes).sum(), () -> {
                work.accept(batch);
                return true;
            });
        }
    }
}
