package dev.barid.monitoring;

import jakarta.jms.ConnectionFactory;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.stereotype.Component;

/** Whether the broker answers this node. Without the broker, work is still accepted, and waits. */
@Component("brokerHealthIndicator")
class BrokerHealth implements HealthIndicator {
    private static final Duration TIMEOUT = Duration.ofSeconds(3);

    private final SimpleAsyncTaskExecutor threads = new SimpleAsyncTaskExecutor("broker-probe-");
    private final JmsTemplate jms;
    private CompletableFuture<Boolean> result = CompletableFuture.completedFuture(false);
    private CompletableFuture<Void> probe = CompletableFuture.allOf();

    BrokerHealth(ConnectionFactory connections) {
        this.jms = new JmsTemplate(connections);
        jms.setSessionTransacted(true);
        threads.setDaemon(true);
    }

    @Override
    public Health health() {
        return probeResult().join()
                ? Health.up().build()
                : Health.down().withDetail("reason", "does not answer").build();
    }

    /** In an outage a probe can block for minutes behind reconnecting consumers. Only one probe runs at a time. */
    private synchronized CompletableFuture<Boolean> probeResult() {
        if (probe.isDone()) {
            probe = CompletableFuture.runAsync(this::ping, threads);
            result = probe.handle((done, failure) -> failure == null)
                    .completeOnTimeout(false, TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        }
        return result;
    }

    /** Taking a pooled session does not contact the broker, so this commits an empty transaction. */
    private void ping() {
        jms.execute(session -> {
            session.commit();
            return true;
        });
    }
}
