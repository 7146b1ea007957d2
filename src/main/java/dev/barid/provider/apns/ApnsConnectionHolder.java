package dev.barid.provider.apns;

import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.support.push.AuthRetry;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Holds one traffic class's connection, and replaces the connection when it is no longer usable. */
final class ApnsConnectionHolder implements AutoCloseable {
    private final ReentrantLock lock = new ReentrantLock();
    private final AuthRetry authRetry = new AuthRetry();
    private final ApnsProvider.Settings settings;
    private final Duration timeout;
    private final Clock clock;
    private @Nullable ApnsConnection current;
    private boolean closed;

    ApnsConnectionHolder(ApnsProvider.Settings settings, Duration timeout, Clock clock) {
        this.settings = settings;
        this.timeout = timeout;
        this.clock = clock;
    }

    AuthRetry authRetry() {
        return authRetry;
    }

    /** The borrower must close the connection, which ends once this holder and all borrowers have closed it. */
    ApnsConnection borrow() throws CallFailedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        try {
            if (lock.tryLock(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
                try {
                    return usableConnection(deadline).share();
                } finally {
                    lock.unlock();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new CallFailedException(ApnsConnection.NO_CONNECTION);
    }

    private ApnsConnection usableConnection(long deadline) throws CallFailedException, InterruptedException {
        if (closed) {
            throw new CallFailedException(ApnsConnection.NO_CONNECTION);
        }
        if (current == null || !current.isUsable()) {
            closeCurrent();
            current = ApnsConnection.open(settings, timeout, clock, deadline);
        }
        return current;
    }

    private void closeCurrent() {
        if (current != null) {
            current.close();
            current = null;
        }
    }

    @Override
    public void close() {
        lock.lock();
        try {
            closed = true;
            closeCurrent();
        } finally {
            lock.unlock();
        }
    }
}
