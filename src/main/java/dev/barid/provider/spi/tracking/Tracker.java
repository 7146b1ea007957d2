package dev.barid.provider.spi.tracking;

import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.CallGate;
import java.util.List;
import java.util.Optional;

/** The adapter of an account that registers and follows parcels. */
public interface Tracker extends Adapter {
    /** The work kind of tracking accounts and their lanes. */
    String WORK_KIND = "tracking";

    enum Request {
        REGISTER,
        LOOK_UP,
        STOP,
        RESTART,
        /** Removes the record for good. Registering its number again is charged again. */
        DELETE
    }

    TrackingRules rules();

    /** How many records the provider takes in one call, or zero if it has no such call. */
    int maxRecords(Request request);

    /** How many bytes the record adds to the body of a registration. */
    int bytesOf(TrackingItem item);

    /**
     * Makes at most one request, within the account's timeout, and returns a reply however the request ends.
     *
     * @param items each with a different number
     */
    BatchReply call(Request request, List<TrackingItem> items, CallGate gate);

    /** Whether this sub-status of the provider's says that a parcel is back with its sender. */
    boolean isReturned(String subStatus);

    default Optional<AccountQueries> accountQueries() {
        return Optional.empty();
    }
}
