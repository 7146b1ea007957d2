package dev.barid.simulator.core.tracking;

import java.util.List;

/** A request to a tracking provider, read and not yet served. */
public interface SimulatedTrackingRequest {
    String endpoint();

    boolean hasRightKey();

    List<String> numbersAmong(RegisteredParcels parcels);
}
