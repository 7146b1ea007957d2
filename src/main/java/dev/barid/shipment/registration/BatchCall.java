package dev.barid.shipment.registration;

import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.tracking.BatchReply;
import dev.barid.provider.spi.tracking.ItemResult;
import dev.barid.queue.Job;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** The provider call for one batch. The queue sees only the overall outcome, so each record's result is kept here. */
final class BatchCall implements Job {
    private final BatchStore.Batch batch;
    private final Function<CallGate, BatchReply> call;
    private final int items;
    private volatile Map<UUID, ItemResult> itemResults = Map.of();

    BatchCall(BatchStore.Batch batch, int items, Function<CallGate, BatchReply> call) {
        this.batch = batch;
        this.items = items;
        this.call = call;
    }

    /** A batch is never sent twice: its parcels are retried in new batches. */
    @Override
    public List<UUID> work() {
        return List.of(batch.id());
    }

    @Override
    public String tenant() {
        return batch.tenant();
    }

    @Override
    public CompletableFuture<CallOutcome> call(CallGate gate, Executor workers) {
        return CompletableFuture.supplyAsync(() -> call.apply(gate), workers).thenApply(reply -> {
            itemResults = reply.results();
            return reply.outcome();
        });
    }

    @Override
    public int items() {
        return items;
    }

    Map<UUID, ItemResult> itemResults() {
        return itemResults;
    }
}
