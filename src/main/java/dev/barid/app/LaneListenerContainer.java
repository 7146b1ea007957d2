package dev.barid.app;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.component.jms.DefaultJmsMessageListenerContainer;
import org.apache.camel.component.jms.JmsEndpoint;
import org.jspecify.annotations.Nullable;
import org.springframework.jms.support.JmsUtils;

/**
 * Stops without waiting for the receive timeout, so that the timeout can be long. Each timeout is a round trip to the
 * broker, and short ones would be the largest part of what an idle hub does.
 */
final class LaneListenerContainer extends DefaultJmsMessageListenerContainer {
    private final Set<MessageConsumer> waiting = ConcurrentHashMap.newKeySet();

    LaneListenerContainer(JmsEndpoint endpoint) {
        super(endpoint);
    }

    @Override
    protected @Nullable Message receiveMessage(MessageConsumer consumer) throws JMSException {
        waiting.add(consumer);
        try {
            return isRunning() ? super.receiveMessage(consumer) : null;
        } catch (JMSException failure) {
            if (isRunning()) {
                throw failure;
            }
            return null;
        } finally {
            waiting.remove(consumer);
        }
    }

    /** Closing a consumer ends its wait. */
    @Override
    public void stop() {
        super.stop();
        waiting.forEach(JmsUtils::closeMessageConsumer);
    }
}
