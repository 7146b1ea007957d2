package dev.barid.account.http;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.internal.VertxInternal;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The threads that carry the HTTP calls of all accounts: one for every two cores, for as long as the process lives. */
final class EventLoops {
    static final int COUNT = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);

    static final Vertx VERTX = start();

    private static final AtomicInteger TURNS = new AtomicInteger();

    private static final List<Context> ALL = Stream.<Context>generate(((VertxInternal) VERTX)::createEventLoopContext)
            .limit(COUNT)
            .toList();

    private EventLoops() {}

    /** The loops, round and round. Each caller begins on another one. */
    static Stream<Context> inTurn() {
        return Stream.iterate(TURNS.getAndIncrement(), turn -> turn + 1)
                .map(turn -> ALL.get(Math.floorMod(turn, COUNT)));
    }

    private static Vertx start() {
        // Names are resolved by the JVM, so Vert.x need not load a DNS client.
        System.setProperty("vertx.disableDnsResolver", "true");
        return Vertx.vertx(new VertxOptions()
                .setEventLoopPoolSize(COUNT)
                .setUseDaemonThread(true)
                .setBlockedThreadCheckInterval(10)
                .setBlockedThreadCheckIntervalUnit(TimeUnit.SECONDS)
                .setFileSystemOptions(new FileSystemOptions()
                        .setClassPathResolvingEnabled(false)
                        .setFileCachingEnabled(false)));
    }
}
