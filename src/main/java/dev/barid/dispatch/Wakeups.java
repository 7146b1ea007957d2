package dev.barid.dispatch;

import org.apache.camel.ProducerTemplate;
import org.springframework.stereotype.Component;

/** Runs a route now instead of at its next poll. Wake-ups that arrive while it runs become one. */
@Component
public class Wakeups {
    private final ProducerTemplate producer;

    Wakeups(ProducerTemplate producer) {
        this.producer = producer;
    }

    public void releaser(Lane lane) {
        wake("release." + lane, lane);
    }

    public void relay(OutboxQueue queue) {
        wake("relay." + queue.name(), queue);
    }

    private void wake(String route, Object subject) {
        // While the hub starts or stops there is nobody to wake, and the next poll finds the work.
        if (producer.getCamelContext().isStarted()) {
            producer.sendBody("seda:" + route + "?size=1&discardWhenFull=true", subject);
        }
    }
}
