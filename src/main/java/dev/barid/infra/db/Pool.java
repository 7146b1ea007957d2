package dev.barid.infra.db;

/** The connection pools, with their sizes. Work in one pool never waits for the connections of another. */
public enum Pool {
    /** Accepting transactional requests. */
    URGENT_INTAKE(6),
    /** Every other API call. */
    INTAKE(6),
    WEBHOOKS(2),
    /** Requests from recipients' browsers and apps, which come in bursts after a campaign. */
    RECIPIENTS(4),
    /** The rate limiter, on which every class depends. */
    CAPACITY(3),
    /** Transactional work, from fan-out to the recorded result. */
    URGENT(8),
    /** Normal and bulk work, receipts and upkeep. */
    BACKGROUND(10),
    /** Shipments after intake: batches, results and tracking updates. */
    TRACKING(6);

    private final int size;

    Pool(int size) {
        this.size = size;
    }

    int size() {
        return size;
    }
}
