package dev.barid.simulator.core.tracking;

import dev.barid.simulator.core.http.SimulatedReply;
import java.util.List;

/** A request to a tracking provider, read and not yet served. */
public interface SimulatedTrackingRequest {
    record Result(SimulatedReply reply, List<String> registered) {
        public static Result of(SimulatedReply reply) {
            return new Result(reply, List.of());
        }
    }

    String endpoint();

    boolean hasRightKey();

    List<String> numbersAmong(RegisteredParcels parcels);
}
