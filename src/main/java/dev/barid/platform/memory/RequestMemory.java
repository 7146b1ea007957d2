package dev.barid.platform.memory;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.platform.input.JsonBody;
import dev.barid.platform.input.Problem;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** The budget for parsing and checking requests. The bean serves REST, the console, JMS and a home's own routes. */
@Component
public class RequestMemory {
    private static final int MOST_VALUES = 500_000;

    /** Each holds a thread, and together they must leave most of a door's threads free. */
    private static final int MOST_WAITING = 64;

    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final MemoryBudget waiting = new MemoryBudget(HeapShare.WAITING_BODIES.bytes());
    private final MemoryBudget parsed;

    RequestMemory() {
        this(HeapShare.REQUESTS);
    }

    public RequestMemory(HeapShare share) {
        this.parsed = new MemoryBudget(share.bytes());
    }

    /** @throws Problem if no heap should have to parse it */
    public static void requireWithinLimits(byte[] body) {
        footprintOf(body);
    }

    @CanIgnoreReturnValue
    private static long footprintOf(byte[] body) {
        if (body.length > JsonBody.MAX_BYTES) {
            throw JsonBody.tooLarge();
        }
        int values = Footprint.valuesIn(body);
        if (values > MOST_VALUES) {
            throw new Problem(
                    Problem.Code.TOO_LARGE, "A body may hold up to 500,000 values. Send it in several requests.");
        }
        return Footprint.ofBody(body.length, values);
    }

    public static Problem full() {
        return Problem.tryLater(
                Problem.Code.UNAVAILABLE,
                "This node's memory is taken by other large requests.",
                Duration.ofSeconds(1));
    }

    /** @throws Problem if the body is too large, or if there is no room for it now */
    public MemoryBudget.Reservation reserve(byte[] body) {
        long footprint = footprintOf(body);
        return parsed.reserve(footprint, Duration.ZERO).orElseGet(() -> {
            long held = Math.max(body.length, HeapShare.WAITING_BODIES.bytes() / MOST_WAITING);
            try (var inLine = waiting.reserve(held, Duration.ZERO).orElseThrow(RequestMemory::full)) {
                return parsed.reserve(footprint, TIMEOUT).orElseThrow(RequestMemory::full);
            }
        });
    }

    /** For a body that is still with the broker. It costs nothing there, so it waits until there is room. */
    public MemoryBudget.Reservation awaitRoomFor(int length) {
        return parsed.reserve(Footprint.ofUnreadBody(length), Duration.ofNanos(Long.MAX_VALUE))
                .orElseThrow(RequestMemory::full);
    }
}
