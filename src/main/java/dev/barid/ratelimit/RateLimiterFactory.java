package dev.barid.ratelimit;

import dev.barid.infra.alert.Alerts;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.input.Rate;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/** Makes a node's rate limiters, and owns the three threads that serve them all. */
@Component
public class RateLimiterFactory implements AutoCloseable {
    private final ScheduledExecutorService timer = threads(1, "tokens-");
    private final ExecutorService leases = threads(2, "rate-leases-");
    private final LimiterContext context;

    RateLimiterFactory(
            ClusterClock clock, RateLimitStore store, NodeHeartbeats heartbeats, Alerts alerts, ThrottledLog log) {
        Timing timing = new Timing() {
            @Override
            public long now() {
                return clock.now();
            }

            @Override
            @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failure.
            public void runAt(long time, Runnable task) {
                timer.schedule(logged(task, log), time - now(), TimeUnit.NANOSECONDS);
            }

            @Override
            public void runBlocking(Runnable task) {
                leases.execute(logged(task, log));
            }
        };
        this.context = new LimiterContext(timing, store, heartbeats::membership, alerts::raise);
    }

    public RateLimiter forAccount(AccountLimits limits) {
        return new RateLimiter(limits, context);
    }

    /** @param budget of the sender's account, as accounts under one contract share their senders too */
    public SenderLimiter forSender(String budget, String sender, Rate rate) {
        return new SenderLimiter(budget, sender, rate, context);
    }

    LimiterContext context() {
        return context;
    }

    private Runnable logged(Runnable task, ThrottledLog log) {
        return () -> {
            try {
                task.run();
            } catch (RuntimeException e) {
                if (!timer.isShutdown()) {
                    log.report("The rate limiter", e);
                }
            }
        };
    }

    private static ScheduledExecutorService threads(int count, String prefix) {
        var factory = new CustomizableThreadFactory(prefix);
        factory.setDaemon(true);
        return new ScheduledThreadPoolExecutor(count, factory, new ThreadPoolExecutor.DiscardPolicy());
    }

    @Override
    public void close() {
        timer.shutdownNow();
        leases.shutdownNow();
    }
}
