package dev.barid.infra.db;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** A {@link BatchWriter} whose callers each get their own result. */
public final class GroupCommit<T, A> implements AutoCloseable {
    /** So many make a commit worth its cost. The other callers can then be served while it runs. */
    private static final int ENOUGH = 48;

    public record Request<T, A>(T item, CompletableFuture<A> result) {}

    private final BatchWriter<Request<T, A>> writer;

    /**
     * An exception from {@code work} goes to every caller that has no result yet. The linger ends once as many wait as
     * the last batch held: its callers have then all come back, and a longer wait would only cap their rate.
     */
    public GroupCommit(String name, Duration linger, Consumer<List<Request<T, A>>> work) {
        this.writer = new BatchWriter<>(name, batch -> {
            try {
                work.accept(batch);
            } catch (RuntimeException | Error e) {
                // Even an Error must not end this thread, as every caller waits for it.
                batch.forEach(request -> request.result().completeExceptionally(e));
            }
            return new BatchWriter.Linger(linger, Math.min(batch.size(), ENOUGH));
        });
    }

    public CompletableFuture<A> submit(T item) {
        var request = new Request<>(item, new CompletableFuture<A>());
        writer.add(request);
        return request.result();
    }

    /** For a caller that has submitted all that it has. */
    public void flush() {
        writer.flush();
    }

    /** Waits for a submitted item, and throws what its batch threw. */
    public static <A> A resultOf(CompletableFuture<A> submitted) {
        try {
            return submitted.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    @Override
    public void close() {
        writer.close();
    }
}
