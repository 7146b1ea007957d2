package dev.barid.shipment.registration;

import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.tracking.BatchReply;
import dev.barid.provider.spi.tracking.ItemResult;
import dev.barid.provider.spi.tracking.Tracker;
import dev.barid.provider.spi.tracking.TrackingItem;
import dev.barid.queue.Job;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The provider call for one batch. The queue sees only the overall outcome, so each record's result is kept here. */
final class BatchCall implements Job {

    private final UUID batch;
    private final String tenant;
    private final Tracker tracker;
    private final Tracker.Request request;
    private final List<TrackingItem> items;
    private volatile Map<UUID, ItemResult> itemResults = Map.of();

    BatchCall(UUID batch, String tenant, Tracker tracker, Tracker.Request request, List<TrackingItem> items) {
        this.batch = batch;
        this.tenant = tenant;
        this.tracker = tracker;
        this.request = request;
        this.items = items;
    }

    /** A batch is never sent twice: its parcels are retried in new batches. */
    @Override
    public AttemptId attempt() {
        return new AttemptId(batch, 1);
    }

    @Override
    public String tenant() {
        return tenant;
    }

    @Override
    public CallOutcome call(CallGate gate) {
        BatchReply reply = tracker.call(request, items, gate);
        itemResults = reply.results();
        return reply.outcome();
    }

    @Override
    public int items() {
        return items.size();
    }

    Map<UUID, ItemResult> itemResults() {
        return itemResults;
    }
}
