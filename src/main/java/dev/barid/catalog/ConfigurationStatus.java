package dev.barid.catalog;

import dev.barid.infra.input.Problem;
import java.time.Duration;
import org.springframework.stereotype.Component;

/**
 * Whether this node's catalog and accounts are older than the cluster's. Such a node goes on sending, and ends no work
 * for a reason that lies in its configuration: it leaves that work to the other nodes.
 */
@Component
public class ConfigurationStatus {
    private volatile boolean stale;

    public boolean isStale() {
        return stale;
    }

    /** Another node may take what this one would refuse, so a stale node has the caller try again. */
    public Problem retryableIfStale(Problem refusal) {
        return stale
                ? Problem.tryLater(
                        Problem.Code.UNAVAILABLE,
                        "This node has yet to take up the current configuration. By its own: " + refusal.getMessage(),
                        Duration.ofSeconds(5))
                : refusal;
    }

    public void setStale(boolean stale) {
        this.stale = stale;
    }
}
