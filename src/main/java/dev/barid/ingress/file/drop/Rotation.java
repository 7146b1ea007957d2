package dev.barid.ingress.file.drop;

import java.util.List;
import java.util.stream.IntStream;

/** Spreads periodic work on many tenants over several runs, so that a run's cost does not grow with their number. */
final class Rotation {
    private final int perRun;
    private int position;

    Rotation(int perRun) {
        this.perRun = perRun;
    }

    /** Returns the next few of the list, or all of a short one. */
    synchronized <T> List<T> next(List<T> all) {
        if (all.size() <= perRun) {
            return all;
        }
        int first = position;
        position = (first + perRun) % all.size();
        return IntStream.range(first, first + perRun)
                .mapToObj(index -> all.get(index % all.size()))
                .toList();
    }
}
