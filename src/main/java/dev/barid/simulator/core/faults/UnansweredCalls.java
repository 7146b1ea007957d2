package dev.barid.simulator.core.faults;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The calls whose callers are still waiting, so that a reset or a stop can cut them off. */
public final class UnansweredCalls {
    private final Set<OpenCall> calls = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    /** Ends once: by an answer or by a drop, whichever comes first. */
    public final class OpenCall {
        private final Runnable closeConnection;

        private OpenCall(Runnable closeConnection) {
            this.closeConnection = closeConnection;
        }

        /** True when the call is now the invoker's to answer; false when it has been dropped. */
        public boolean claim() {
            return calls.remove(this);
        }

        public void drop() {
            if (claim()) {
                closeConnection.run();
            }
        }
    }

    public OpenCall add(Runnable closeConnection) {
        var call = new OpenCall(closeConnection);
        calls.add(call);
        if (closed) {
            call.drop();
        }
        return call;
    }

    public void dropAll() {
        List.copyOf(calls).forEach(OpenCall::drop);
    }

    public void close() {
        closed = true;
        dropAll();
    }
}
