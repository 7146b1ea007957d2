package dev.barid.infra;

import com.fasterxml.uuid.Generators;
import com.fasterxml.uuid.impl.TimeBasedEpochGenerator;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.Range;

/** Version 7 UUIDs, which sort by the time that they embed. History is partitioned by that time. */
public final class Ids {
    public static final UUID MIN = new UUID(0, 0);
    public static final UUID MAX = new UUID(-1, -1);

    /** PostgreSQL's order. Java's own is signed, and so puts {@link #MAX} before all others. */
    public static final Comparator<UUID> ORDER = Comparator.comparing(
                    UUID::getMostSignificantBits, Long::compareUnsigned)
            .thenComparing(UUID::getLeastSignificantBits, Long::compareUnsigned);

    /** More than a batch of a campaign has recipients. */
    private static final int BLOCK_SIZE = 2_048;

    private static final TimeBasedEpochGenerator GENERATOR = Generators.timeBasedEpochGenerator();

    private static final TimeBasedEpochGenerator FOR_OTHER_TIMES = Generators.timeBasedEpochGenerator();

    /** Those that an id can hold, and at which Java sorts ids as PostgreSQL does. */
    private static final Range<Instant> TIMES = Range.of(Instant.EPOCH, Instant.ofEpochMilli(Long.MAX_VALUE >>> 16));

    private Ids() {}

    public static synchronized UUID at(Instant time) {
        return GENERATOR.construct(time.toEpochMilli());
    }

    /** For a time that is not the present. Asking {@link #at} for one would break the order of its ids within a millisecond. */
    public static UUID dated(Instant time) {
        return FOR_OTHER_TIMES.construct(time.toEpochMilli());
    }

    /** For one thread. The ids come in blocks of consecutive ones, however many other ids are made meanwhile. */
    public static Supplier<UUID> inBlocks(Clock clock) {
        var block = new ArrayDeque<UUID>();
        return () -> {
            if (block.isEmpty()) {
                fill(block, clock.instant());
            }
            return block.remove();
        };
    }

    /** Within a millisecond, the generator counts up by one. */
    private static synchronized void fill(Collection<UUID> block, Instant time) {
        while (block.size() < BLOCK_SIZE) {
            block.add(at(time));
        }
    }

    /** Whether the second id comes directly after the first. */
    public static boolean follows(UUID first, UUID second) {
        return second.getMostSignificantBits() == first.getMostSignificantBits()
                && second.getLeastSignificantBits() - first.getLeastSignificantBits() == 1;
    }

    /** The consecutive ids from the first up to the last. */
    public static Stream<UUID> upTo(UUID first, UUID last) {
        return LongStream.rangeClosed(first.getLeastSignificantBits(), last.getLeastSignificantBits())
                .mapToObj(low -> new UUID(first.getMostSignificantBits(), low));
    }

    /** The consecutive ids from the last down to the first. */
    public static Stream<UUID> downFrom(UUID last, UUID first) {
        return LongStream.rangeClosed(0, last.getLeastSignificantBits() - first.getLeastSignificantBits())
                .mapToObj(back -> new UUID(last.getMostSignificantBits(), last.getLeastSignificantBits() - back));
    }

    /** Sorts before every id made at or after {@code time}, and after every earlier one. */
    public static UUID lowerBound(Instant time) {
        return new UUID(TIMES.fit(time).toEpochMilli() << 16, 0);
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
