package dev.barid.faults;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Which faults strike when. A seed always gives the same one. */
record Script(long seed, List<Cue> cues) {

    static final Duration LOAD = Duration.ofSeconds(20);

    record Cue(Disturbance disturbance, Duration at, Duration span, int node) {

        @Override
        public String toString() {
            return "%s at %.1f s for %.1f s"
                    .formatted(
                            disturbance + (disturbance.part == Disturbance.Part.NODE ? " " + node : ""),
                            at.toMillis() / 1e3,
                            span.toMillis() / 1e3);
        }
    }

    /** Three faults in three parts, which may overlap. Any seventeen seeds in a row hold every kind. */
    static Script of(long seed) {
        var random = new Random(new SplittableRandom(seed).nextLong());
        var kinds = new ArrayList<>(List.of(Disturbance.values()));
        kinds.removeIf(kind -> kind.part == Disturbance.Part.WORKERS);
        Disturbance first = kinds.get(Math.floorMod(seed, kinds.size()));
        Collections.shuffle(kinds, random);
        kinds.add(0, first);
        var parts = EnumSet.noneOf(Disturbance.Part.class);
        return of(
                seed,
                kinds.stream().filter(kind -> parts.add(kind.part)).limit(3).toArray(Disturbance[]::new));
    }

    /** The seed's three faults, and a fourth among the workers of Citus. */
    static Script onShards(long seed) {
        Disturbance fourth = seed % 3 == 2 ? Disturbance.SHARDS_REBALANCED : Disturbance.WORKER_DOWN;
        return of(
                seed,
                Stream.concat(of(seed).cues().stream().map(Cue::disturbance), Stream.of(fourth))
                        .toArray(Disturbance[]::new));
    }

    static Script of(long seed, Disturbance... kinds) {
        var random = new Random(new SplittableRandom(seed).split().nextLong());
        return new Script(
                seed,
                Stream.of(kinds)
                        .map(kind -> new Cue(
                                kind,
                                Duration.ofMillis(random.nextInt(2_000, 14_000)),
                                Duration.ofMillis(random.nextInt(3_000, 8_000)),
                                random.nextInt(3)))
                        .sorted(comparing(Cue::at))
                        .toList());
    }

    long crashes() {
        return cues.stream().filter(cue -> cue.disturbance().interruptsCalls).count();
    }

    boolean has(Disturbance disturbance) {
        return cues.stream().anyMatch(cue -> cue.disturbance() == disturbance);
    }

    @Override
    public String toString() {
        return "Seed " + seed + ": " + cues.stream().map(Cue::toString).collect(joining("; "));
    }
}
