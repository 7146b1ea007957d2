package dev.barid.simulator;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The calls whose callers are still waiting, so that a reset or a stop can cut them off. */
final class UnansweredCalls {
    private final Set<Waiting> calls = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    /** Ends once: by an answer or by a drop, whichever comes first. */
    final class Waiting {
        private final Runnable closeConnection;

        private Waiting(Runnable closeConnection) {
            this.closeConnection = closeConnection;
        }

        /** True when the call is now the invoker's to answer; false when it has been dropped. */
        boolean claim() {
            return calls.remove(this);
        }

        void drop() {
            if (claim()) {
                closeConnection.run();
            }
        }
    }

    Waiting add(Runnable closeConnection) {
        var call = new Waiting(closeConnection);
        calls.add(call);
        if (closed) {
            call.drop();
        }
        return call;
    }

    void dropAll() {
        List.copyOf(calls).forEach(Waiting::drop);
    }

    void close() {
        closed = true;
        dropAll();
    }
}
