package dev.barid.api;

import static java.util.Comparator.comparingDouble;

import dev.barid.platform.input.Problem;
import dev.barid.platform.memory.Footprint;
import dev.barid.platform.memory.HeapShare;
import dev.barid.platform.memory.RequestMemory;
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
 * When they cost too much together, the one that has held the most for the longest is dropped. So a new request always
 * gets in, however many senders are slow.
 */
@Component
class ArrivingBodies implements AutoCloseable {
    /** An array's header and its place in a list, which matter for a body that comes a byte at a time. */
    private static final int CHUNK_OVERHEAD = 32;

    /** One body. Its state is guarded by the lock of all bodies. */
    final class Body {
        private final long startedAt = System.nanoTime();
        private final BodyDeadline deadline = new BodyDeadline(clock.instant());
        private final List<byte[]> chunks = new ArrayList<>();
        private final Runnable whenDropped;
        private int length;
        private @Nullable Problem refusal;

        private Body(Runnable whenDropped) {
            this.whenDropped = whenDropped;
        }

        /** Whether it is still held, and no longer than {@code enough}. */
        boolean add(byte[] chunk, int enough) {
            synchronized (bodies) {
                if (bodies.contains(this)) {
                    held -= cost();
                    chunks.add(chunk);
                    length += chunk.length;
                    held += cost();
                    deadline.received(chunk.length, clock.instant());
                    makeRoom();
                }
                return bodies.contains(this) && length <= enough;
            }
        }

        /** @throws Problem if it was dropped */
        byte[] take() {
            synchronized (bodies) {
                if (refusal != null) {
                    throw refusal;
                }
                var whole = ByteBuffer.allocate(length);
                chunks.forEach(whole::put);
                forget();
                return whole.array();
            }
        }

        void forget() {
            synchronized (bodies) {
                if (bodies.remove(this)) {
                    held -= cost();
                    chunks.clear();
                }
            }
        }

        private void drop(Problem why) {
            refusal = why;
            forget();
            whenDropped.run();
        }

        private long cost() {
            return Footprint.CONNECTION + length + (long) CHUNK_OVERHEAD * chunks.size();
        }
    }

    private final Set<Body> bodies = new HashSet<>();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("body-deadlines-"));
    private final Clock clock;
    private long held;

    ArrivingBodies(Clock clock) {
        this.clock = clock;
        // Not a route, as the management port answers while routes are stopped.
        var unused = timer.scheduleWithFixedDelay(this::dropLate, 1, 1, TimeUnit.SECONDS);
    }

    /** @param whenDropped is run on any thread, and must neither block nor throw */
    Body begin(Runnable whenDropped) {
        var body = new Body(whenDropped);
        synchronized (bodies) {
            bodies.add(body);
            held += body.cost();
            makeRoom();
        }
        return body;
    }

    private void makeRoom() {
        while (held > HeapShare.ARRIVING_BODIES.bytes()) {
            long now = System.nanoTime();
            Collections.max(bodies, comparingDouble(body -> (double) body.cost() * (now - body.startedAt)))
                    .drop(RequestMemory.full());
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
