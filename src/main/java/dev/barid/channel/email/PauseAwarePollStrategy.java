package dev.barid.channel.email;

import dev.barid.account.health.HubPause;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.support.DefaultPollingConsumerPollStrategy;

/**
 * Skips polls while the hub is paused. A hub restored from a backup starts paused, and would otherwise mark as read the
 * reports that the live hub is waiting for.
 */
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
