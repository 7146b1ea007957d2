package dev.barid.testing;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Threads that all start the same thing at the same moment. */
public final class Crowd implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final int size;

    public Crowd(int size) {
        this.size = size;
    }

    public <T> List<T> run(Supplier<T> work) {
        var start = new Phaser(size);
        return IntStream.range(0, size)
                .mapToObj(any -> CompletableFuture.supplyAsync(
                        () -> {
                            start.arriveAndAwaitAdvance();
                            return work.get();
                        },
                        threads))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
