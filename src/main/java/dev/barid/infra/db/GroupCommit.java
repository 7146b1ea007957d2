package dev.barid.infra.db;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** A {@link BatchWriter} whose callers each wait for their own answer. */
public final class GroupCommit<T, A> implements AutoCloseable {
    public record Request<T, A>(T item, CompletableFuture<A> result) {}

    private final BatchWriter<Request<T, A>> writer;

    /** What {@code work} throws goes to every caller that it has not answered. */
    public GroupCommit(String name, BatchWriter.Work<Request<T, A>> work) {
        this.writer = new BatchWriter<>(name, batch -> {
            try {
                return work.write(batch);
            } catch (RuntimeException | Error e) {
                // Whatever it is, as every caller waits for this one thread.
                batch.forEach(request -> request.result().completeExceptionally(e));
                return Duration.ZERO;
            }
        });
    }

    /** For a caller that sets its own timeout. */
    public CompletableFuture<A> submit(T item) {
        var request = new Request<>(item, new CompletableFuture<A>());
        writer.add(request);
        return request.result();
    }

    public A await(T item) {
        try {
            return submit(item).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    @Override
    public void close() {
        writer.close();
    }
}
