package dev.barid.api.web;

import static java.util.Comparator.comparingDouble;

import dev.barid.infra.input.Problem;
import dev.barid.infra.memory.HeapEstimate;
import dev.barid.infra.memory.HeapShare;
import dev.barid.infra.memory.RequestMemory;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/**
 * Holds the bodies that are still arriving, on both ports. Each costs its connection and the bytes that it has sent.
 * When together they exceed their share of the heap, the body with the highest cost times age is dropped. So a new
 * request always gets in, however many senders are slow.
 */
@Component
class PendingBodies implements AutoCloseable {
    /** An array's header and its place in a list, which matter for a body that comes a byte at a time. */
    private static final int CHUNK_OVERHEAD = 32;

    /** Guarded by the lock on {@code bodies}. */
    final class Body {
        private final long startedAt = System.nanoTime();
        private final BodyDeadline deadline = new BodyDeadline(clock.instant());
        private final List<byte[]> chunks = new ArrayList<>();
        private final Runnable whenDropped;
        private int length;
        private @Nullable Problem dropReason;

        private Body(Runnable whenDropped) {
            this.whenDropped = whenDropped;
        }

        /** Returns whether to read on: the body has not been dropped, and is within {@code limit}. */
        boolean add(byte[] chunk, int limit) {
            synchronized (bodies) {
                if (bodies.contains(this)) {
                    heldBytes -= cost();
                    chunks.add(chunk);
                    length += chunk.length;
                    heldBytes += cost();
                    deadline.received(chunk.length, clock.instant());
                    makeRoom();
                }
                return bodies.contains(this) && length <= limit;
            }
        }

        /** @throws Problem if the body was dropped */
        byte[] take() {
            synchronized (bodies) {
                if (dropReason != null) {
                    throw dropReason;
                }
                var whole = ByteBuffer.allocate(length);
                chunks.forEach(whole::put);
                discard();
                return whole.array();
            }
        }

        void discard() {
            synchronized (bodies) {
                if (bodies.remove(this)) {
                    heldBytes -= cost();
                    chunks.clear();
                }
            }
        }

        private void drop(Problem reason) {
            dropReason = reason;
            discard();
            whenDropped.run();
        }

        private long cost() {
            return HeapEstimate.CONNECTION + length + (long) CHUNK_OVERHEAD * chunks.size();
        }
    }

    private final Set<Body> bodies = new HashSet<>();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("body-deadlines-"));
    private final Clock clock;
    private long heldBytes;

    PendingBodies(Clock clock) {
        this.clock = clock;
        // Not one of the scheduled jobs, as deadlines must hold for as long as a port is open.
        var unused = timer.scheduleWithFixedDelay(this::dropLate, 1, 1, TimeUnit.SECONDS);
    }

    /** @param whenDropped is run on any thread, and must neither block nor throw */
    Body begin(Runnable whenDropped) {
        var body = new Body(whenDropped);
        synchronized (bodies) {
            bodies.add(body);
            heldBytes += body.cost();
            makeRoom();
        }
        return body;
    }

    private void makeRoom() {
        while (heldBytes > HeapShare.ARRIVING_BODIES.bytes()) {
            long now = System.nanoTime();
            Collections.max(bodies, comparingDouble(body -> (double) body.cost() * (now - body.startedAt)))
                    .drop(RequestMemory.exhausted());
        }
    }

    private void dropLate() {
        Instant now = clock.instant();
        synchronized (bodies) {
            bodies.stream()
                    .filter(body -> body.deadline.isMissedAt(now))
                    .toList()
                    .forEach(late -> late.drop(BodyDeadline.missed()));
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
