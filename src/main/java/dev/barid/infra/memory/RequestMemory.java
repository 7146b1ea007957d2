package dev.barid.infra.memory;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.infra.input.JsonBody;
import dev.barid.infra.input.Problem;
import java.time.Duration;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The heap budget for parsing and checking requests from REST, the console, JMS and a home's own routes. */
@Component
public class RequestMemory {
    private static final int MAX_VALUES = 500_000;

    /** Each waiting request holds a thread, and most of a bulkhead's threads must stay free. */
    private static final int MAX_WAITING = 64;

    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final MemoryBudget waiting = new MemoryBudget(HeapShare.WAITING_BODIES.bytes());
    private final MemoryBudget parsed;

    RequestMemory() {
        this(HeapShare.REQUESTS);
    }

    public RequestMemory(HeapShare share) {
        this.parsed = new MemoryBudget(share.bytes());
    }

    /** Returns the heap that the body needs once parsed. Throws a {@link Problem} if it has too many bytes or values. */
    @CanIgnoreReturnValue
    public static long requireWithinLimits(byte[] body) {
        if (body.length > JsonBody.MAX_BYTES) {
            throw JsonBody.tooLarge();
        }
        int values = HeapEstimate.valuesIn(body);
        if (values > MAX_VALUES) {
            throw Problem.tooLarge("A body may hold up to 500,000 values. Send it in several requests.");
        }
        return HeapEstimate.ofBody(body.length, values);
    }

    public static Problem exhausted() {
        return Problem.unavailable("This node's memory is taken by other large requests.");
    }

    /** @throws Problem if the body is too large, or if there is no room for it now */
    public MemoryBudget.Reservation reserve(byte[] body) {
        long needed = requireWithinLimits(body);
        return parsed.reserve(needed, Duration.ZERO).orElseGet(() -> {
            long held = Math.max(body.length, HeapShare.WAITING_BODIES.bytes() / MAX_WAITING);
            try (var queued = waiting.reserve(held, Duration.ZERO).orElseThrow(RequestMemory::exhausted)) {
                return parsed.reserve(needed, TIMEOUT).orElseThrow(RequestMemory::exhausted);
            }
        });
    }

    /** For a body that can wait in the broker. Returns empty if there is no room for it now. */
    public Optional<MemoryBudget.Reservation> roomFor(int length) {
        // The body is unread, so assume that every second byte begins a value.
        return parsed.reserve(HeapEstimate.ofBody(length, length / 2), Duration.ZERO);
    }
}
