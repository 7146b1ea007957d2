package dev.barid.queue;

import dev.barid.infra.alert.ThrottledLog;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.camel.ProducerTemplate;
import org.springframework.stereotype.Component;

/**
 * Tells a lane's consumers that it has work. While one on this node is at work, it is told directly. Otherwise a message
 * goes to the lane's queue, and the broker gives it to whichever node is free. A message holds nothing else, so one
 * that is doubled does no harm, and the next poll makes up for one that is lost.
 */
@Component
public class Wakeups {
    /** So that a node which only accepts work sends few messages. A lone one is not delayed. */
    private static final Duration BETWEEN_MESSAGES = Duration.ofMillis(10);

    /** One lane's consumers on this node. */
    public static final class Signal {
        private final Semaphore raised = new Semaphore(0);
        private final Trigger publisher;
        private int consumers;

        private Signal(Trigger publisher) {
            this.publisher = publisher;
        }

        private synchronized void wake() {
            if (consumers == 0) {
                publisher.fire();
            } else if (raised.availablePermits() == 0) {
                raised.release();
            }
        }

        /** For a lane with more work than one batch, which a free consumer on any node can share. */
        public void callOthers() {
            publisher.fire();
        }

        public synchronized void enter() {
            consumers++;
        }

        /** Call it before looking for work, which then covers every wake-up so far. */
        public void clear() {
            raised.drainPermits();
        }

        /** False if no wake-up came in time. */
        public boolean await(Duration timeout) throws InterruptedException {
            return raised.tryAcquire(timeout.toNanos(), TimeUnit.NANOSECONDS);
        }

        /** Passes on what this consumer leaves undone. */
        public synchronized void leave(boolean workLeft) {
            consumers--;
            if (raised.drainPermits() > 0 || workLeft) {
                wake();
            }
        }
    }

    private final Map<Lane, Signal> signals = new ConcurrentHashMap<>();
    private final ProducerTemplate producer;
    private final Workers workers;
    private final ThrottledLog failureLog;

    Wakeups(ProducerTemplate producer, Workers workers, ThrottledLog failureLog) {
        this.producer = producer;
        this.workers = workers;
        this.failureLog = failureLog;
    }

    /** Never blocks. */
    public void wake(Lane lane) {
        signalOf(lane).wake();
    }

    public Signal signalOf(Lane lane) {
        return signals.computeIfAbsent(lane, any -> new Signal(new Trigger(workers.executor(), () -> publish(lane))));
    }

    private void publish(Lane lane) {
        // While the hub starts or stops there is nobody to wake, and the next poll finds the work.
        if (producer.getCamelContext().isStarted()) {
            try {
                producer.sendBody("jms:queue:barid." + lane, lane.toString());
            } catch (RuntimeException e) {
                failureLog.report("Waking " + lane, e);
            }
            LockSupport.parkNanos(BETWEEN_MESSAGES.toNanos());
        }
    }
}
