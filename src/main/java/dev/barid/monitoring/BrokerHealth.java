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

/** Whether the broker answers this node. Without it, work is accepted and waits. */
@Component("brokerHealthIndicator")
class BrokerHealth implements HealthIndicator {
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private final SimpleAsyncTaskExecutor threads = new SimpleAsyncTaskExecutor("broker-probe-");
    private final JmsTemplate jms;
    private CompletableFuture<Boolean> verdict = CompletableFuture.completedFuture(false);
    private CompletableFuture<Void> probe = CompletableFuture.allOf();

    BrokerHealth(ConnectionFactory connections) {
        this.jms = new JmsTemplate(connections);
        jms.setSessionTransacted(true);
        threads.setDaemon(true);
    }

    @Override
    public Health health() {
        return ask().join()
                ? Health.up().build()
                : Health.down().withDetail("reason", "does not answer").build();
    }

    /** In an outage a probe waits for minutes, behind each consumer that tries to connect. Its verdict stands until it ends. */
    private synchronized CompletableFuture<Boolean> ask() {
        if (probe.isDone()) {
            probe = CompletableFuture.runAsync(this::makeARoundTrip, threads);
            verdict = probe.handle((done, failure) -> failure == null)
                    .completeOnTimeout(false, PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        }
        return verdict;
    }

    /** A pooled session is had without a word to the broker, so it commits nothing in one. */
    private void makeARoundTrip() {
        jms.execute(session -> {
            session.commit();
            return true;
        });
    }
}
