package dev.barid.simulator;

import java.util.List;

/** A request to a tracking provider, read and not yet served. */
interface TrackingRequest {
    record Result(HttpReply reply, List<String> registered) {
        static Result of(HttpReply reply) {
            return new Result(reply, List.of());
        }
    }

    String endpoint();

    boolean hasRightKey();

    List<String> numbersAmong(Parcels parcels);
}
