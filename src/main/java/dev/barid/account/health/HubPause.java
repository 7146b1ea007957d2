package dev.barid.account.health;

import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.db.Database;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The pause of everything, under which a restored copy starts. It is stored, so only an admin's word ends it. */
@Component
public class HubPause {
    /** The variable that pauses a hub as it starts. */
    public static final String AT_START = "BARID_PAUSED";

    public static final String RESUME_PATH = "/admin/v1/hub/resume";

    private final Pauses pauses;
    private final Alerts alerts;

    /** Beans are made before the first route starts. */
    HubPause(Pauses pauses, Alerts alerts, Environment environment, Clock clock) {
        this.pauses = pauses;
        this.alerts = alerts;
        if (environment.getProperty(AT_START, Boolean.class, false)) {
            pauses.add(Pause.pause(Pause.Scope.EVERYTHING, "the hub was started paused", clock.instant()));
        }
    }

    /** For a database that no hub is using yet. */
    public static void afterRestore(Database database, Instant takenAt, Instant now) {
        var store = new PauseStore(database, JdbcClient.create(database));
        Pause pause = Pause.pause(
                Pause.Scope.EVERYTHING, "restored from a backup of " + takenAt.truncatedTo(ChronoUnit.SECONDS), now);
        // One that the backup holds would give an older reason.
        store.remove(pause);
        store.add(pause);
    }

    public Optional<Pause> current() {
        return pauses.all().stream().filter(Pause::isOnEverything).findFirst();
    }

    public void begin(String operator) {
        pauses.pause(Pause.Scope.EVERYTHING, operator);
        remind();
    }

    public void end() {
        pauses.resume(Pause.Scope.EVERYTHING);
    }

    public void remind() {
        current()
                .ifPresent(pause -> alerts.raiseCondition(
                        Alert.Kind.HUB_PAUSED,
                        "hub",
                        "Nothing is sent (" + pause.reason() + ") until an admin calls POST " + RESUME_PATH));
    }
}
