package dev.barid.app.reload;

import dev.barid.app.home.ValidatedHome;
import dev.barid.catalog.ConfigurationStatus;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.input.Problem;
import dev.barid.operations.Reloader;
import dev.barid.ratelimit.NodeHeartbeats;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Spreads a reload to every node. Only a digest of the files passes between nodes: each node reads its own home, and
 * applies it only if the digest matches. So no node runs an edit that nobody has reloaded.
 */
@Component
public class ClusterReloader implements Reloader {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterReloader.class);
    private static final Duration WAIT_FOR_NODES = Duration.ofSeconds(15);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

    /** A stale node reads its home only at every fifth poll, as reading takes far longer than asking for the version. */
    private static final int POLLS_PER_READ = 5;

    private final NodeReloader node;
    private final ConfigurationVersionStore store;
    private final ConfigurationStatus status;
    private final NodeHeartbeats heartbeats;
    private final Alerts alerts;
    private final ValidatedHome started;

    private volatile long runningVersion;
    private long lastSeenVersion;
    private int pollsWhileStale;
    private String whyStale = "";

    ClusterReloader(
            NodeReloader node,
            ConfigurationVersionStore store,
            ConfigurationStatus status,
            NodeHeartbeats heartbeats,
            Alerts alerts,
            ValidatedHome started) {
        this.node = node;
        this.store = store;
        this.status = status;
        this.heartbeats = heartbeats;
        this.alerts = alerts;
        this.started = started;

        store.publishAtStart(started.digest());
        ConfigurationVersionStore.Version current = store.current();
        if (current.digest().equals(started.digest())) {
            markRunning(current.number());
        } else {
            status.setStale(true);
        }
    }

    @Override
    public synchronized Outcome reloadThisNode() {
        ValidatedHome edited = node.read();
        // The version is stored first, so that a database outage leaves this node as it was.
        long version = store.publish(edited.digest());
        Outcome outcome = node.apply(edited);
        markRunning(version);
        return outcome;
    }

    @Override
    public List<String> awaitOtherNodes() {
        long version = runningVersion;
        long deadline = System.nanoTime() + WAIT_FOR_NODES.toNanos();
        long behind = store.countNodesBehind(version);
        while (behind > 0 && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(POLL_INTERVAL.toNanos());
            behind = store.countNodesBehind(version);
        }
        var warnings = new ArrayList<String>();
        store.staleNodes()
                .forEach(name -> warnings.add(
                        "The node " + name + " runs an earlier configuration, until its home has the same files"));
        if (behind > 0) {
            warnings.add("Nodes that have not answered yet: " + behind);
        }
        return warnings;
    }

    /** Applies another node's reload, or else marks this node as stale. */
    public synchronized void pollForReload() {
        ConfigurationVersionStore.Version current = store.current();
        if (current.number() == runningVersion) {
            return;
        }
        status.setStale(true);
        boolean isNewVersion = current.number() != lastSeenVersion;
        if ((isNewVersion || ++pollsWhileStale % POLLS_PER_READ == 0) && tryToApply(current)) {
            return;
        }
        if (isNewVersion) {
            store.report(heartbeats.id(), current.number(), nodeName());
            lastSeenVersion = current.number();
        }
        alerts.raiseCondition(
                Alert.Kind.STALE_CONFIGURATION,
                nodeName(),
                "This node runs an earlier configuration: " + started.home().root() + " " + whyStale);
    }

    private boolean tryToApply(ConfigurationVersionStore.Version current) {
        ValidatedHome edited;
        try {
            edited = node.read();
        } catch (Problem faulty) {
            whyStale = "has faults, which `barid check` lists";
            return false;
        }
        if (!edited.digest().equals(current.digest())) {
            whyStale = "has other files in catalog/ or providers/ than the node that was reloaded or started last";
            return false;
        }
        LOG.info("Followed another node's reload: {}", node.apply(edited).inWords());
        markRunning(current.number());
        return true;
    }

    private void markRunning(long version) {
        store.report(heartbeats.id(), version, null);
        runningVersion = version;
        lastSeenVersion = version;
        status.setStale(false);
    }

    private String nodeName() {
        String host;
        try {
            host = InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException unnamed) {
            host = heartbeats.id().toString();
        }
        return host + ":" + started.settings().port();
    }
}
