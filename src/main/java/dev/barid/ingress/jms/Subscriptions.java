package dev.barid.ingress.jms;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.core.client.impl.ClientConsumerImpl;
import org.apache.activemq.artemis.core.protocol.core.Packet;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.MessagePacketI;
import org.apache.activemq.artemis.jms.client.ActiveMQConnection;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.apache.camel.util.function.ThrowingConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Reads one {@link IntakeQueue} of every tenant, over one connection and on a few threads. A queue gets a thread when a
 * message arrives, for one batch, and then goes behind the other queues. A queue that must wait holds no thread.
 */
final class Subscriptions {
    private static final Duration RETRY = Duration.ofSeconds(1);
    private static final int STOP_TIMEOUT_SECONDS = 10;

    private final IntakeQueue queue;
    private final ActiveMQConnectionFactory factory;
    private final Supplier<Set<String>> tenants;
    private final ThrowingConsumer<JmsBatch, Exception> route;
    private final Consumer<Throwable> failureLog;
    private final ScheduledThreadPoolExecutor threads;
    private final SerialTask refresher;
    private final Map<Long, SerialTask> readersByChannel = new ConcurrentHashMap<>();

    /** Only the refresher uses this. */
    private final Map<String, Subscription> byTenant = new HashMap<>();

    private volatile @Nullable Connection connection;
    private volatile boolean connectionFailed;

    Subscriptions(
            IntakeQueue queue,
            ActiveMQConnectionFactory factory,
            Supplier<Set<String>> tenants,
            ThrowingConsumer<JmsBatch, Exception> route,
            Consumer<Throwable> failureLog) {
        this.queue = queue;
        this.factory = factory;
        this.tenants = tenants;
        this.route = route;
        this.failureLog = failureLog;
        // A thread mostly waits for commits, and a login code should not have to wait for another tenant's.
        this.threads = new ScheduledThreadPoolExecutor(
                queue == IntakeQueue.NOTIFICATIONS ? 8 : 2,
                new CustomizableThreadFactory("jms.in." + queue.suffix + "-"),
                new ThreadPoolExecutor.DiscardPolicy());
        threads.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        this.refresher = new SerialTask(threads, this::subscribeAll);
        factory.getServerLocator().addIncomingInterceptor(this::wakeReader);
    }

    /** Subscribes to the queues of new tenants and leaves those of removed ones, in the background. */
    void refresh() {
        refresher.wake();
    }

    /** The broker's reply that a queue is empty is a message too, and wakes nobody. */
    private boolean wakeReader(Packet packet, RemotingConnection unused) {
        if (packet instanceof MessagePacketI delivery
                && !delivery.getMessage().containsProperty(ClientConsumerImpl.FORCED_DELIVERY_MESSAGE)) {
            Optional.ofNullable(readersByChannel.get(packet.getChannelID())).ifPresent(SerialTask::wake);
        }
        return true;
    }

    private Optional<Duration> subscribeAll() {
        try {
            if (connectionFailed) {
                disconnect();
            }
            Connection open = connect();
            Set<String> wanted = tenants.get();
            Map.copyOf(byTenant).forEach((tenant, subscription) -> {
                if (!wanted.contains(tenant) || subscription.isClosed()) {
                    unsubscribe(tenant);
                }
            });
            for (String tenant : wanted) {
                if (!byTenant.containsKey(tenant) && !connectionFailed && !threads.isShutdown()) {
                    subscribe(open, tenant);
                }
            }
            return byTenant.size() == wanted.size() ? Optional.empty() : Optional.of(RETRY);
        } catch (JMSException | RuntimeException failure) {
            connectionFailed = true;
            failureLog.accept(failure);
            return Optional.of(RETRY);
        }
    }

    private Connection connect() throws JMSException {
        Connection open = connection;
        if (open == null) {
            open = factory.createConnection();
            connection = open;
            open.setExceptionListener(failure -> {
                connectionFailed = true;
                failureLog.accept(failure);
                refresh();
            });
        }
        return open;
    }

    /** A broker that refuses one tenant's queue still serves the others. */
    private void subscribe(Connection open, String tenant) {
        try {
            var subscription = new Subscription(open, new TenantQueues(tenant), queue);
            byTenant.put(tenant, subscription);
            readersByChannel.put(subscription.channelId(), new SerialTask(threads, () -> read(subscription)));
            subscription.start();
        } catch (JMSException | ActiveMQException failure) {
            unsubscribe(tenant);
            // A connection that failed before it had a listener shows only here.
            if (((ActiveMQConnection) open).getInitialSession().isClosed()) {
                connectionFailed = true;
            }
            failureLog.accept(failure);
        }
    }

    /** After a failure the broker delivers the messages again, to a new subscription. */
    private Optional<Duration> read(Subscription subscription) {
        try {
            return subscription.processBatch(route);
        } catch (Exception | Error failure) {
            failureLog.accept(failure);
            close(subscription);
            var unused = threads.schedule(this::refresh, RETRY.toMillis(), TimeUnit.MILLISECONDS);
            return Optional.empty();
        }
    }

    private void unsubscribe(String tenant) {
        Subscription subscription = byTenant.remove(tenant);
        if (subscription != null) {
            readersByChannel.remove(subscription.channelId());
            close(subscription);
        }
    }

    private void disconnect() {
        Set.copyOf(byTenant.keySet()).forEach(this::unsubscribe);
        close(connection);
        connection = null;
        connectionFailed = false;
    }

    private void close(@Nullable AutoCloseable resource) {
        try {
            if (resource != null) {
                resource.close();
            }
        } catch (Exception failure) {
            failureLog.accept(failure);
        }
    }

    /** Lets the batches in progress finish. One that takes too long is delivered again. */
    void stop() throws InterruptedException {
        threads.shutdown();
        try (factory) {
            threads.awaitTermination(STOP_TIMEOUT_SECONDS, TimeUnit.SECONDS);
            close(connection);
        } finally {
            threads.shutdownNow();
        }
    }
}
