package dev.barid.ratelimit;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Component;

/**
 * The time that the nodes share, in nanoseconds. It runs on each node's monotonic clock, and never goes back. The nodes
 * keep in step through a mark that each leaves in the database. The database's clock only measures the age of that mark,
 * and only where the monotonic clock shows that it has not stepped.
 */
@Component
class ClusterClock {
    /** By how much two good clocks may drift apart between two readings. */
    private static final long DRIFT = Duration.ofMillis(1).toNanos();

    /** The shared time, and what the database's and the writing host's wall clocks showed just after it. */
    record Mark(
            @JsonProperty("time") long time,
            @JsonProperty("database") long database,
            @JsonProperty("host") long host) {}

    /** @param last the latest mark of any node */
    record Reading(Mark last, long database) {}

    interface Marks {
        Reading read();

        /** Leaves a new mark, and returns the one before it. */
        Reading exchange(long time, long host);
    }

    private final Marks marks;
    private final LongSupplier monotonic;
    private final LongSupplier hostClock;
    private volatile long offset;
    private long lastAskedAt;
    private long lastAnsweredAt;
    private long lastDatabase;

    @Autowired
    ClusterClock(ClockStore store, Clock hostClock) {
        this(store, System::nanoTime, () -> TimeUnit.MILLISECONDS.toNanos(hostClock.millis()));
    }

    ClusterClock(Marks marks, LongSupplier monotonic, LongSupplier hostClock) {
        this.marks = marks;
        this.monotonic = monotonic;
        this.hostClock = hostClock;
        lastAskedAt = monotonic.getAsLong();
        Reading reading = marks.read();
        lastAnsweredAt = monotonic.getAsLong();
        lastDatabase = reading.database();
        offset = reading.last().time() + ageAtStart(reading) - lastAnsweredAt;
    }

    /**
     * Only wall clocks can tell how long all nodes were down. Of two, the one that shows less is believed, unless it
     * has gone back: counting too little keeps every limit.
     */
    private long ageAtStart(Reading reading) {
        long byDatabase = reading.database() - reading.last().database();
        long byHost = hostClock.getAsLong() - reading.last().host();
        return Math.max(0, byDatabase < 0 ? byHost : Math.min(byDatabase, byHost));
    }

    long now() {
        return monotonic.getAsLong() + offset;
    }

    /** Catches up with the node that is furthest ahead. */
    synchronized void synchronize() {
        long askedAt = monotonic.getAsLong();
        Reading reading = marks.exchange(askedAt + offset, hostClock.getAsLong());
        long answeredAt = monotonic.getAsLong();

        long passed = reading.database() - lastDatabase;
        boolean steady = passed >= askedAt - lastAnsweredAt - DRIFT && passed <= answeredAt - lastAskedAt + DRIFT;
        long age = reading.database() - reading.last().database();
        long provenAge = steady && age >= 0 && age <= passed ? age : 0;
        offset = Math.max(offset, reading.last().time() + provenAge - answeredAt);

        lastAskedAt = askedAt;
        lastAnsweredAt = answeredAt;
        lastDatabase = reading.database();
    }
}
