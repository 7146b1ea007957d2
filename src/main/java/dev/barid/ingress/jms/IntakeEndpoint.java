package dev.barid.ingress.jms;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import org.apache.camel.CamelContext;
import org.apache.camel.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultConsumer;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.camel.util.function.ThrowingConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Starts a route with a {@link JmsBatch} from any tenant's queue. camel-jms cannot: it needs a route and a thread for
 * each queue, and commits each message alone.
 */
final class IntakeEndpoint extends DefaultEndpoint {
    private final Function<ThrowingConsumer<JmsBatch, Exception>, Subscriptions> subscriber;
    private volatile @Nullable Subscriptions subscriptions;

    /** @param subscriber makes the subscriptions that feed the route, each time that the route starts */
    IntakeEndpoint(
            CamelContext camel,
            IntakeQueue queue,
            Function<ThrowingConsumer<JmsBatch, Exception>, Subscriptions> subscriber) {
        this.subscriber = subscriber;
        setCamelContext(camel);
        setEndpointUri("jms:queue:" + new TenantQueues("*").nameOf(queue));
    }

    /** Does nothing while the route is stopped. */
    void refresh() {
        Subscriptions running = subscriptions;
        if (running != null) {
            running.refresh();
        }
    }

    @Override
    public Producer createProducer() {
        throw new UnsupportedOperationException("Only a tenant's producers send to its queues");
    }

    @Override
    public Consumer createConsumer(Processor route) {
        return new DefaultConsumer(this, route) {
            @Override
            protected void doStart() throws Exception {
                super.doStart();
                subscriptions = subscriber.apply(batch -> process(route, batch));
                refresh();
            }

            @Override
            protected void doStop() throws Exception {
                Subscriptions running = subscriptions;
                subscriptions = null;
                if (running != null) {
                    running.stop();
                }
                super.doStop();
            }

            private void process(Processor route, JmsBatch batch) throws Exception {
                Exchange exchange = createExchange(true);
                exchange.getMessage().setBody(batch);
                route.process(exchange);
                if (exchange.isFailed()) {
                    throw requireNonNull(exchange.getException());
                }
            }
        };
    }
}
