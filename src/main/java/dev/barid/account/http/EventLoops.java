package dev.barid.account.http;

import dev.barid.catalog.TrafficClass;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.internal.VertxInternal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * The threads that carry the HTTP calls of all accounts, for as long as the process lives. There is one for every two
 * cores, and as many again for transactional calls, which would otherwise queue behind a campaign's.
 */
final class EventLoops {
    static final int COUNT = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);

    static final Vertx VERTX = start();

    private static final AtomicInteger TURNS = new AtomicInteger();
    private static final List<Context> URGENT = newLoops();
    private static final List<Context> OTHERS = newLoops();

    private EventLoops() {}

    private static List<Context> newLoops() {
        return Stream.<Context>generate(((VertxInternal) VERTX)::createEventLoopContext)
                .limit(COUNT)
                .toList();
    }

    /** The loops that carry a class's calls. Each caller gets them from another one on. */
    static List<Context> of(TrafficClass trafficClass) {
        var loops = new ArrayList<>(trafficClass == TrafficClass.TRANSACTIONAL ? URGENT : OTHERS);
        Collections.rotate(loops, TURNS.getAndIncrement());
        return loops;
    }

    private static Vertx start() {
        // Names are resolved by the JVM, so Vert.x need not load a DNS client.
        System.setProperty("vertx.disableDnsResolver", "true");
        return Vertx.vertx(new VertxOptions()
                .setEventLoopPoolSize(2 * COUNT)
                .setUseDaemonThread(true)
                .setBlockedThreadCheckInterval(10)
                .setBlockedThreadCheckIntervalUnit(TimeUnit.SECONDS)
                .setFileSystemOptions(new FileSystemOptions()
                        .setClassPathResolvingEnabled(false)
                        .setFileCachingEnabled(false)));
    }
}
