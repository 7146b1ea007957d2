package dev.barid.provider.fcm;

import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Renews the access token on a thread of its own, so that an urgent message seldom has to wait for a token. */
final class AccessTokenCache implements AutoCloseable {
    static final CallOutcome.Failed NO_TOKEN = Failure.UNAVAILABLE.outcome("no_access_token");

    private static final Duration CHECK_EVERY = Duration.ofSeconds(30);

    private final ScheduledExecutorService thread;
    private final Callable<AccessToken> source;
    private final Duration timeout;
    private final Clock clock;
    private @Nullable AccessToken cached;
    private @Nullable Future<AccessToken> fetching;

    AccessTokenCache(Callable<AccessToken> source, Duration timeout, Clock clock) {
        var threads = new CustomizableThreadFactory("fcm-token-");
        threads.setDaemon(true);
        this.thread = Executors.newSingleThreadScheduledExecutor(threads);
        this.source = source;
        this.timeout = timeout;
        this.clock = clock;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task ends with the thread.
    void keepFresh() {
        thread.scheduleWithFixedDelay(this::renewIfDue, 0, CHECK_EVERY.toSeconds(), TimeUnit.SECONDS);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The next check tries again, and a call that lacks a token says why.
    synchronized void renewIfDue() {
        if (cached == null || !cached.isFreshAt(clock.instant())) {
            fetchOnce();
        }
    }

    AccessToken current() throws CallFailedException {
        try {
            return cachedOrFetching().get(timeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof CallFailedException failed ? failed : new CallFailedException(NO_TOKEN);
        } catch (TimeoutException | RejectedExecutionException e) {
            throw new CallFailedException(NO_TOKEN);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CallFailedException(NO_TOKEN);
        }
    }

    /** Does nothing if another call has already replaced the token. */
    synchronized void discard(AccessToken refused) {
        if (refused.equals(cached)) {
            cached = null;
        }
    }

    private synchronized Future<AccessToken> cachedOrFetching() {
        return cached != null && cached.isUsableAt(clock.instant())
                ? CompletableFuture.completedFuture(cached)
                : fetchOnce();
    }

    private synchronized Future<AccessToken> fetchOnce() {
        if (fetching == null) {
            fetching = thread.submit(this::fetch);
        }
        return fetching;
    }

    private AccessToken fetch() throws Exception {
        AccessToken fetched = null;
        try {
            fetched = source.call();
            return fetched;
        } finally {
            endFetch(fetched);
        }
    }

    private synchronized void endFetch(@Nullable AccessToken fetched) {
        fetching = null;
        if (fetched != null) {
            cached = fetched;
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
