package dev.barid.platform.database;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** A {@link SetWriter} whose callers each wait for their own answer. */
public final class AnsweringWriter<T, A> implements AutoCloseable {
    public record Asked<T, A>(T item, CompletableFuture<A> answer) {}

    private final SetWriter<Asked<T, A>> writer;

    /** What {@code work} throws goes to every caller that it has not answered. */
    public AnsweringWriter(String name, SetWriter.Work<Asked<T, A>> work) {
        this.writer = new SetWriter<>(name, set -> {
            try {
                return work.write(set);
            } catch (RuntimeException | Error e) {
                // Whatever it is, as every caller waits for this one thread.
                set.forEach(asked -> asked.answer().completeExceptionally(e));
                return Duration.ZERO;
            }
        });
    }

    public A await(T item) {
        var asked = new Asked<>(item, new CompletableFuture<A>());
        writer.add(asked);
        try {
            return asked.answer().join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    @Override
    public void close() {
        writer.close();
    }
}
