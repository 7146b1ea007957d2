package dev.barid.monitoring;

import dev.barid.infra.Home;
import dev.barid.infra.embedded.EmbeddedBroker;
import dev.barid.infra.embedded.EmbeddedPostgres;
import java.io.File;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;
import org.springframework.util.unit.DataSize;

/** Whether the disk of the home's data folder has room. The embedded servers stop working when it is full. */
@Component("diskHealthIndicator")
class DiskHealth implements HealthIndicator {
    /** By default the same as the embedded broker's {@code min-disk-free}, below which it takes no messages. */
    private static final String THRESHOLD_SETTING = "management.health.diskspace.threshold";

    private static final long EARLIEST_WARNING = DataSize.ofGigabytes(5).toBytes();

    private final File folder;
    private final Environment environment;
    private final boolean hasEmbeddedServer;

    DiskHealth(
            Home home, Environment environment, @Nullable EmbeddedPostgres database, @Nullable EmbeddedBroker broker) {
        this.folder = home.data().toFile();
        this.environment = environment;
        this.hasEmbeddedServer = database != null || broker != null;
    }

    @Override
    public Health health() {
        long free = freeBytes();
        Health.Builder health = hasEmbeddedServer && free < threshold()
                ? Health.down()
                : isLow(free) ? Health.status("DEGRADED") : Health.up();
        return health.withDetail("path", path()).withDetail("free_bytes", free).build();
    }

    String path() {
        return folder.toString();
    }

    long freeBytes() {
        return folder.getUsableSpace();
    }

    /** The message of the alert, or empty while there is enough room. */
    Optional<String> warning() {
        long free = freeBytes();
        if (!isLow(free)) {
            return Optional.empty();
        }
        return Optional.of("The disk of " + folder + " has " + (free >> 20) + " MB left. "
                + (hasEmbeddedServer
                        ? "With less than " + (threshold() >> 20) + " MB, nothing is sent until there is room again"
                        : "Uploads and dropped files need room there"));
    }

    /** Low is under ten times the threshold, or under 5% (5 GB at most) of a large disk, which tends to fill faster. */
    private boolean isLow(long free) {
        return free < Math.max(10 * threshold(), Math.min(folder.getTotalSpace() / 20, EARLIEST_WARNING));
    }

    private long threshold() {
        return DataSize.parse(environment.getRequiredProperty(THRESHOLD_SETTING))
                .toBytes();
    }
}
