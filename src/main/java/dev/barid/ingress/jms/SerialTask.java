package dev.barid.ingress.jms;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Work that runs on shared threads when it is woken, and never overlaps itself. Wake-ups during a run become one. */
final class SerialTask {
    interface Work {
        /** Never throws. Returns the pause before the next run, which no wake-up shortens, or empty to wait for one. */
        Optional<Duration> run();
    }

    private final ScheduledExecutorService threads;
    private final Work work;
    private boolean scheduled;
    private boolean woken;

    SerialTask(ScheduledExecutorService threads, Work work) {
        this.threads = threads;
        this.work = work;
    }

    synchronized void wake() {
        woken = true;
        if (!scheduled) {
            schedule(Duration.ZERO);
        }
    }

    private void schedule(Duration pause) {
        scheduled = true;
        var unused = threads.schedule(this::run, pause.toNanos(), TimeUnit.NANOSECONDS);
    }

    private void run() {
        synchronized (this) {
            woken = false;
        }
        Optional<Duration> pause = threads.isShutdown() ? Optional.empty() : work.run();
        synchronized (this) {
            scheduled = false;
            if (pause.isPresent() || woken) {
                schedule(pause.orElse(Duration.ZERO));
            }
        }
    }
}
