package dev.barid.dispatch.health;

import dev.barid.platform.alert.Alert;
import dev.barid.platform.alert.Alerts;
import dev.barid.platform.database.Database;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The hold on everything, under which a restored copy starts. It is stored, so only an admin's word ends it. */
@Component
public class HubPause {
    /** The variable that pauses a hub as it starts. */
    public static final String AT_START = "BARID_PAUSED";

    public static final String RESUME_PATH = "/admin/v1/hub/resume";

    private final Holds holds;
    private final Alerts alerts;

    /** Beans are made before the first route starts. */
    HubPause(Holds holds, Alerts alerts, Environment environment, Clock clock) {
        this.holds = holds;
        this.alerts = alerts;
        if (environment.getProperty(AT_START, Boolean.class, false)) {
            holds.add(Hold.pause(Hold.Reach.EVERYTHING, "the hub was started paused", clock.instant()));
        }
    }

    /** For a database that no hub is using yet. */
    public static void afterRestore(Database database, Instant takenAt, Instant now) {
        var store = new HoldStore(database, JdbcClient.create(database));
        Hold pause = Hold.pause(
                Hold.Reach.EVERYTHING, "restored from a backup of " + takenAt.truncatedTo(ChronoUnit.SECONDS), now);
        // One that the backup holds would give an older reason.
        store.remove(pause);
        store.add(pause);
    }

    public Optional<Hold> inForce() {
        return holds.all().stream().filter(Hold::isOnEverything).findFirst();
    }

    public void begin(String operator) {
        holds.pause(Hold.Reach.EVERYTHING, operator);
        remind();
    }

    public void end() {
        holds.resume(Hold.Reach.EVERYTHING);
    }

    public void remind() {
        inForce()
                .ifPresent(pause -> alerts.sustain(
                        Alert.Kind.HUB_PAUSED,
                        "hub",
                        "Nothing is sent (" + pause.reason() + ") until an admin calls POST " + RESUME_PATH));
    }
}
