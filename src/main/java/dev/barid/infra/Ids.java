package dev.barid.infra;

import com.fasterxml.uuid.Generators;
import com.fasterxml.uuid.impl.TimeBasedEpochGenerator;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** Version 7 UUIDs, which sort by the time that they embed. History is partitioned by that time. */
public final class Ids {
    public static final UUID MIN = new UUID(0, 0);
    public static final UUID MAX = new UUID(-1, -1);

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
