package dev.barid.simulator.core.faults;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The calls whose callers are still waiting, so that a reset or a stop can cut them off. */
public final class UnansweredCalls {
    /** A hanging call is dropped in the end, or the sockets of callers that gave up would pile up. */
    public static final Duration MAX_HANG = Duration.ofMinutes(10);

    private final Set<OpenCall> calls = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    /** A call ends once: by an answer or by a drop, whichever comes first. */
    public final class OpenCall {
        private final Runnable closeConnection;

        private OpenCall(Runnable closeConnection) {
            this.closeConnection = closeConnection;
        }

        /** Takes the right to answer. Returns false if the call has been dropped. */
        public boolean claim() {
            return calls.remove(this);
        }

        /** Runs {@code reply} unless the call has been dropped. */
        public void answer(Runnable reply) {
            if (claim()) {
                reply.run();
            }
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
