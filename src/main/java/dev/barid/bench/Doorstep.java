package dev.barid.bench;

import dev.barid.simulator.Call;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Notes every call that reaches the simulator. Its own log keeps only the newest. */
final class Doorstep implements Consumer<Call> {
    private final List<Arrival> arrivals = new ArrayList<>();
    private final Map<Integer, Integer> acceptedByRound = new HashMap<>();

    @Override
    public synchronized void accept(Call call) {
        Arrival arrival = Arrival.of(call);
        arrivals.add(arrival);
        if (arrival.accepted()) {
            acceptedByRound.merge(arrival.round(), 1, Integer::sum);
        }
    }

    synchronized int accepted(int round) {
        return acceptedByRound.getOrDefault(round, 0);
    }

    Arrivals since(Instant from) {
        Instant now = Instant.now();
        return new Arrivals(snapshot(), from, now).between(from, now);
    }

    /** No more than this under the lock, for which the simulator's calls wait. */
    private synchronized List<Arrival> snapshot() {
        return new ArrayList<>(arrivals);
    }

    synchronized void clear() {
        arrivals.clear();
        acceptedByRound.clear();
    }
}
