package dev.barid.bench.measure;

import dev.barid.simulator.core.message.MessageCall;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Records every call that reaches the simulator, whose own log keeps only the newest. */
public final class ArrivalRecorder {
    private final List<Arrival> arrivals = new ArrayList<>();
    private final Map<Integer, Integer> acceptedByRound = new HashMap<>();

    public synchronized void add(MessageCall call) {
        Arrival arrival = Arrival.of(call);
        arrivals.add(arrival);
        if (arrival.accepted()) {
            acceptedByRound.merge(arrival.round(), 1, Integer::sum);
        }
    }

    public synchronized int accepted(int round) {
        return acceptedByRound.getOrDefault(round, 0);
    }

    public Arrivals since(Instant from) {
        Instant now = Instant.now();
        return Arrivals.between(snapshot(), from, now);
    }

    /** Only the copy is made under the lock, as the simulator's calls wait for that lock. */
    private synchronized List<Arrival> snapshot() {
        return new ArrayList<>(arrivals);
    }

    public synchronized void clear() {
        arrivals.clear();
        acceptedByRound.clear();
    }
}
