package dev.barid.infra;

import com.fasterxml.uuid.Generators;
import com.fasterxml.uuid.impl.TimeBasedEpochGenerator;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Version 7 UUIDs, which sort by the time that they embed. History is partitioned by that time. */
public final class Ids {
    public static final UUID MIN = new UUID(0, 0);
    public static final UUID MAX = new UUID(-1, -1);

    private static final long VARIANT = 0b10L << 62;
    private static final long BELOW_VARIANT = -1L >>> 2;
    private static final int SEQUENCE_BITS = 20;

    private static final TimeBasedEpochGenerator GENERATOR = Generators.timeBasedEpochGenerator();

    private static final TimeBasedEpochGenerator FOR_OTHER_TIMES = Generators.timeBasedEpochGenerator();

    private Ids() {}

    public static UUID at(Instant time) {
        return GENERATOR.construct(time.toEpochMilli());
    }

    /** For a time that is not the present. Asking {@link #at} for one would break the order of its ids within a millisecond. */
    public static UUID dated(Instant time) {
        return FOR_OTHER_TIMES.construct(time.toEpochMilli());
    }

    /**
     * Gives up to a million consecutive ids of one time, however many other ids are made meanwhile. A new id is shifted
     * to make room for the count, so that two sequences of one millisecond keep their order.
     */
    public static Supplier<UUID> sequenceAt(Instant time) {
        UUID seed = at(time);
        var next = new AtomicLong(VARIANT | (seed.getLeastSignificantBits() << SEQUENCE_BITS & BELOW_VARIANT));
        return () -> new UUID(seed.getMostSignificantBits(), next.getAndIncrement());
    }

    /** Whether the second id comes directly after the first. */
    public static boolean follows(UUID first, UUID second) {
        return second.getMostSignificantBits() == first.getMostSignificantBits()
                && second.getLeastSignificantBits() - first.getLeastSignificantBits() == 1;
    }

    /** Sorts before every id made at or after {@code time}, and after every earlier one. */
    public static UUID lowerBound(Instant time) {
        return new UUID(time.toEpochMilli() << 16, 0);
    }

    public static Instant timeOf(UUID id) {
        return Instant.ofEpochMilli(id.getMostSignificantBits() >>> 16);
    }

    public static Optional<UUID> parse(String text) {
        try {
            return Optional.of(UUID.fromString(text));
        } catch (IllegalArgumentException notAnId) {
            return Optional.empty();
        }
    }
}
