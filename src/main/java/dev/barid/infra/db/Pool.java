package dev.barid.infra.db;

/** Kinds of work that must not wait for each other's database connections. */
public enum Pool {
    /** Accepting transactional requests. */
    URGENT_INTAKE(6),
    /** Every other API call. */
    INTAKE(6),
    WEBHOOKS(2),
    /** What recipients' browsers and apps ask for, which a campaign makes many do at once. */
    RECIPIENTS(4),
    /** Booking permits, on which every class depends. */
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
