package dev.barid.cli;

import dev.barid.api.Reloader;
import dev.barid.catalog.ConfigurationStatus;
import dev.barid.dispatch.capacity.Nodes;
import dev.barid.platform.alert.Alert;
import dev.barid.platform.alert.Alerts;
import dev.barid.platform.audit.OperatorActions;
import dev.barid.platform.input.Problem;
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
 * Carries a reload to every node. Only a digest of the files passes between nodes: each reads its own home, and takes it
 * up only if it holds those same files. So no node ever runs an edit that nobody has asked for.
 */
@Component("reloader")
public class ClusterReloader implements Reloader {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterReloader.class);
    private static final Duration WAIT_FOR_NODES = Duration.ofSeconds(15);
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);

    /** Reading a home takes far longer than asking for the version. */
    private static final int POLLS_PER_READ = 5;

    private final HomeReloader home;
    private final ConfigurationStore store;
    private final ConfigurationStatus status;
    private final Nodes nodes;
    private final Alerts alerts;
    private final OperatorActions actions;
    private final Installation started;

    private long running;
    private long heardOf;
    private int pollsWhileStale;
    private String whyStale = "";

    ClusterReloader(
            HomeReloader home,
            ConfigurationStore store,
            ConfigurationStatus status,
            Nodes nodes,
            Alerts alerts,
            OperatorActions actions,
            Installation started) {
        this.home = home;
        this.store = store;
        this.status = status;
        this.nodes = nodes;
        this.alerts = alerts;
        this.actions = actions;
        this.started = started;

        store.offerAtStart(started.digest());
        ConfigurationStore.Version inForce = store.inForce();
        if (inForce.digest().equals(started.digest())) {
            nowRuns(inForce.number());
        } else {
            status.setStale(true);
        }
    }

    @Override
    public Outcome reload(String operator) {
        Outcome here;
        long version;
        synchronized (this) {
            Installation edited = home.read();
            // Before the change, so that a database which is down leaves this node as it was.
            version = store.putInForce(edited.digest());
            here = home.apply(edited);
            nowRuns(version);
        }
        actions.record(operator, "reload", here.inWords());
        var warnings = new ArrayList<>(here.warnings());
        warnings.addAll(awaitOtherNodes(version));
        return new Outcome(here.changes(), warnings);
    }

    /** Gives a warning for each that has not followed. */
    private List<String> awaitOtherNodes(long version) {
        long deadline = System.nanoTime() + WAIT_FOR_NODES.toNanos();
        long silent = store.nodesYetToHearOf(version);
        while (silent > 0 && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
            silent = store.nodesYetToHearOf(version);
        }
        var warnings = new ArrayList<String>();
        store.staleNodes()
                .forEach(name -> warnings.add(
                        "The node " + name + " runs an earlier configuration, until its home has the same files"));
        if (silent > 0) {
            warnings.add("Nodes that have not answered yet: " + silent);
        }
        return warnings;
    }

    /** Each second. */
    public synchronized void follow() {
        ConfigurationStore.Version inForce = store.inForce();
        if (inForce.number() == running) {
            return;
        }
        status.setStale(true);
        boolean isNews = inForce.number() != heardOf;
        if ((isNews || ++pollsWhileStale % POLLS_PER_READ == 0) && tookUp(inForce)) {
            return;
        }
        if (isNews) {
            store.report(nodes.id(), inForce.number(), name());
            heardOf = inForce.number();
        }
        alerts.sustain(
                Alert.Kind.STALE_CONFIGURATION,
                name(),
                "This node runs an earlier configuration: " + started.home().root() + " " + whyStale);
    }

    private boolean tookUp(ConfigurationStore.Version inForce) {
        Installation edited;
        try {
            edited = home.read();
        } catch (Problem faulty) {
            whyStale = "has faults, which `barid check` lists";
            return false;
        }
        if (!edited.digest().equals(inForce.digest())) {
            whyStale = "has other files in catalog/ or providers/ than the node that was reloaded or started last";
            return false;
        }
        LOG.info("Followed another node's reload: {}", home.apply(edited).inWords());
        nowRuns(inForce.number());
        return true;
    }

    private void nowRuns(long version) {
        store.report(nodes.id(), version, null);
        running = version;
        heardOf = version;
        status.setStale(false);
    }

    private String name() {
        String host;
        try {
            host = InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException unnamed) {
            host = nodes.id().toString();
        }
        return host + ":" + started.settings().port();
    }
}
