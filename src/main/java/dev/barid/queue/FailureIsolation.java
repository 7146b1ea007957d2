package dev.barid.queue;

import dev.barid.infra.db.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Keeps one faulty item from failing its whole batch. */
public final class FailureIsolation {
    private FailureIsolation() {}

    /**
     * Runs {@code work} on the set and, if that fails, on its halves, until the items at fault stand alone. An outage
     * is no item's fault, and is thrown.
     *
     * @param work all or nothing, such as one transaction
     */
    public static <T> void run(List<T> set, Consumer<List<T>> work, BiConsumer<T, RuntimeException> setAside) {
        try {
            work.accept(set);
        } catch (RuntimeException e) {
            if (Database.isOutage(e) || set.isEmpty()) {
                throw e;
            }
            if (set.size() == 1) {
                setAside.accept(set.get(0), e);
                return;
            }
            run(set.subList(0, set.size() / 2), work, setAside);
            run(set.subList(set.size() / 2, set.size()), work, setAside);
        }
    }

    /** Those that pass a test which writes nothing. */
    public static <T> List<T> filter(List<T> set, Predicate<T> test, BiConsumer<T, RuntimeException> setAside) {
        var kept = new ArrayList<T>();
        each(
                set,
                item -> {
                    if (test.test(item)) {
                        kept.add(item);
                    }
                },
                setAside);
        return kept;
    }

    /** For work that is done one item at a time, and writes nothing or commits by itself. */
    public static <T> void each(List<T> set, Consumer<T> work, BiConsumer<T, RuntimeException> setAside) {
        set.forEach(item -> run(List.of(item), one -> work.accept(item), setAside));
    }
}
