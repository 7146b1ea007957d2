package dev.barid.campaign;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.TrafficClass;
import dev.barid.delivery.CampaignCounters;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.queue.Trigger;
import dev.barid.queue.Workers;
import java.time.Clock;
import java.util.EnumMap;
import java.util.Map;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.ServiceStatus;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Runs a class's campaign route when a campaign starts, when its lanes have drained a batch, and on a timer. */
@Component
public class CampaignWakeups {
    private final Map<TrafficClass, Trigger> triggers = new EnumMap<>(TrafficClass.class);
    private final ProducerTemplate producer;
    private final ThrottledLog failureLog;
    private final CampaignStore store;
    private final Clock clock;

    CampaignWakeups(
            ProducerTemplate producer, Workers workers, ThrottledLog failureLog, CampaignStore store, Clock clock) {
        this.clock = clock;
        this.store = store;
        this.producer = producer;
        this.failureLog = failureLog;
        for (TrafficClass trafficClass : TrafficClass.OF_MESSAGES) {
            triggers.put(trafficClass, new Trigger(workers.executor(), () -> runRoute(trafficClass)));
        }
    }

    public void wakeDue() {
        store.classesDue(clock.instant()).forEach(this::wake);
    }

    /** Never blocks. */
    void wake(TrafficClass trafficClass) {
        requireNonNull(triggers.get(trafficClass)).fire();
    }

    @EventListener
    void onDrained(CampaignCounters.BatchDrained event) {
        wake(event.trafficClass());
    }

    /** A node that does not send the class has no such route, and leaves the campaign to another node's timer. */
    private void runRoute(TrafficClass trafficClass) {
        ServiceStatus status =
                producer.getCamelContext().getRouteController().getRouteStatus("campaigns." + trafficClass);
        if (status == ServiceStatus.Started && producer.getCamelContext().isStarted()) {
            try {
                producer.sendBody("direct:campaigns." + trafficClass.name() + "?block=false", trafficClass);
            } catch (RuntimeException e) {
                if (producer.getCamelContext().isStarted()) {
                    failureLog.report("Making a campaign's deliveries", e);
                }
            }
        }
    }
}
