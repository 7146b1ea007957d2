package dev.barid.simulator.core;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The newest calls to one provider, and the listeners that are notified of each call. */
public final class CallLog<C> {
    public static final int CAPACITY = 100_000;
    private static final Logger LOG = LoggerFactory.getLogger(CallLog.class);

    private final Deque<C> calls = new ArrayDeque<>();
    private final List<Consumer<C>> listeners = new CopyOnWriteArrayList<>();
    private final Function<C, Instant> arrivalOf;

    public CallLog(Function<C, Instant> arrivalOf) {
        this.arrivalOf = arrivalOf;
    }

    public void add(C call) {
        keep(call);
        for (Consumer<C> listener : listeners) {
            try {
                listener.accept(call);
            } catch (RuntimeException e) {
                // Only the class is logged, as the exception's message may quote the call.
                LOG.warn("A call listener threw {}", e.getClass().getName());
            }
        }
    }

    public void listen(Consumer<C> listener) {
        listeners.add(listener);
    }

    /** Oldest first. Concurrent calls may be added in another order than they arrived, so the result is sorted. */
    public List<C> matching(Predicate<C> filter) {
        return snapshot().stream()
                .filter(filter)
                .sorted(Comparator.comparing(arrivalOf))
                .toList();
    }

    public synchronized void clear() {
        calls.clear();
    }

    private synchronized void keep(C call) {
        if (calls.size() == CAPACITY) {
            calls.removeFirst();
        }
        calls.addLast(call);
    }

    private synchronized List<C> snapshot() {
        return new ArrayList<>(calls);
    }
}
