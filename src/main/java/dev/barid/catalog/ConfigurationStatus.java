package dev.barid.catalog;

import dev.barid.infra.input.Problem;
import java.time.Duration;
import org.springframework.stereotype.Component;

/**
 * Whether this node's catalog and accounts are older than the cluster's. A stale node goes on sending, but never fails
 * work because of its own configuration: it leaves that work to the other nodes.
 */
@Component
public class ConfigurationStatus {
    private volatile boolean stale;

    public boolean isStale() {
        return stale;
    }

    /** Another node may accept what this node refuses, so a stale node tells the caller to retry. */
    public Problem retryableIfStale(Problem refusal) {
        return stale
                ? Problem.unavailable(
                        "This node has yet to take up the current configuration. By its own: " + refusal.getMessage(),
                        Duration.ofSeconds(5))
                : refusal;
    }

    public void setStale(boolean stale) {
        this.stale = stale;
    }
}
