package dev.barid.platform;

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

    public void setStale(boolean stale) {
        this.stale = stale;
    }
}
