package dev.barid.channel.email;

import dev.barid.account.health.HubPause;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.support.DefaultPollingConsumerPollStrategy;

/** Reading a mail marks it, so a restored copy would take the reports that the hub in service is waiting for. */
final class PauseAwarePollStrategy extends DefaultPollingConsumerPollStrategy {
    private final HubPause pause;

    PauseAwarePollStrategy(HubPause pause) {
        this.pause = pause;
    }

    @Override
    public boolean begin(Consumer consumer, Endpoint endpoint) {
        return pause.current().isEmpty();
    }
}
