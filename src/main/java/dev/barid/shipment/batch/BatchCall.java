package dev.barid.shipment.batch;

import dev.barid.dispatch.Job;
import dev.barid.provider.AttemptId;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Departure;
import dev.barid.provider.tracking.BatchReply;
import dev.barid.provider.tracking.Finding;
import dev.barid.provider.tracking.Item;
import dev.barid.provider.tracking.Tracker;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The call of a filled batch. Dispatch sees how it ended as a whole, and it keeps what was said of each record. */
final class BatchCall implements Job {

    private final UUID batch;
    private final String tenant;
    private final Tracker tracker;
    private final Tracker.Request request;
    private final List<Item> items;
    private volatile Map<UUID, Finding> findings = Map.of();

    BatchCall(UUID batch, String tenant, Tracker tracker, Tracker.Request request, List<Item> items) {
        this.batch = batch;
        this.tenant = tenant;
        this.tracker = tracker;
        this.request = request;
        this.items = items;
    }

    /** A batch is never sent twice: its records go again in others. */
    @Override
    public AttemptId attempt() {
        return new AttemptId(batch, 1);
    }

    @Override
    public String tenant() {
        return tenant;
    }

    @Override
    public CallOutcome call(Departure departure) {
        BatchReply reply = tracker.call(request, items, departure);
        findings = reply.findings();
        return reply.outcome();
    }

    @Override
    public int items() {
        return items.size();
    }

    Map<UUID, Finding> findings() {
        return findings;
    }
}
