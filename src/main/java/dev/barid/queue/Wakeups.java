package dev.barid.queue;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.camel.ProducerTemplate;
import org.springframework.stereotype.Component;

/** Runs a route now instead of at its next poll. Wake-ups that arrive while it runs become one. */
@Component
public class Wakeups {
    private static final long ALARM_SLACK_NANOS = Duration.ofMillis(20).toNanos();

    private final Map<Lane, Long> alarms = new ConcurrentHashMap<>();
    private final ProducerTemplate producer;

    Wakeups(ProducerTemplate producer) {
        this.producer = producer;
    }

    public void triggerDispatcher(Lane lane) {
        wake("release." + lane, lane);
    }

    /** For a due time that matters more exactly than the polls tell it. Of a lane's alarms only the earliest is set. */
    public void triggerDispatcherAfter(Lane lane, Duration delay) {
        long due = System.nanoTime() + delay.toNanos();
        if (alarms.merge(lane, due, (set, asked) -> set - asked <= ALARM_SLACK_NANOS ? set : asked) == due) {
            CompletableFuture.delayedExecutor(delay.toNanos(), TimeUnit.NANOSECONDS, Runnable::run)
                    .execute(() -> {
                        alarms.remove(lane, due);
                        triggerDispatcher(lane);
                    });
        }
    }

    public void triggerRelay(OutboxQueue queue) {
        wake("relay." + queue.name(), queue);
    }

    private void wake(String route, Object subject) {
        // While the hub starts or stops there is nobody to wake, and the next poll finds the work.
        if (producer.getCamelContext().isStarted()) {
            producer.sendBody("seda:" + route + "?size=1&discardWhenFull=true", subject);
        }
    }
}
