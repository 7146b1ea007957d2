package dev.barid.provider.apns;

import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.support.AuthRetry;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Holds one traffic class's connection, and replaces the connection when it is no longer usable. */
final class ApnsConnectionHolder implements AutoCloseable {
    private final ReentrantLock lock = new ReentrantLock();
    private final AuthRetry authRetry = new AuthRetry();
    private final ApnsProvider.Settings settings;
    private @Nullable ApnsConnection current;
    private boolean closed;

    ApnsConnectionHolder(ApnsProvider.Settings settings) {
        this.settings = settings;
    }

    AuthRetry authRetry() {
        return authRetry;
    }

    /** The borrower must close the connection, which ends once this holder and all borrowers have closed it. */
    ApnsConnection borrow() throws CallFailedException {
        long deadline = System.nanoTime() + settings.timeout().toNanos();
        try {
            if (lock.tryLock(settings.timeout().toNanos(), TimeUnit.NANOSECONDS)) {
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
            current = new ApnsConnection(settings, deadline);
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
