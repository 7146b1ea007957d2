package dev.barid.infra.db;

import dev.barid.infra.StartupException;
import java.util.Comparator;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationInfoService;
import org.flywaydb.core.api.MigrationVersion;

/** Runs the migrations, and refuses a schema from a newer Barid, which Flyway alone would accept. */
public record Schema(Flyway flyway) {
    public static Schema of(DatabaseLogin login) {
        return new Schema(Flyway.configure()
                .dataSource(login.url(), login.username(), login.password().value())
                .load());
    }

    public void migrate() {
        refuseNewer();
        runMigrations();
        Sharding.distributeIfEmpty(flyway.getConfiguration().getDataSource());
    }

    /** Migrates, and moves all history to the workers of a Citus cluster. */
    public void shard(Consumer<Sharding.Table> onDone) {
        refuseNewer();
        Sharding.distributeAll(flyway.getConfiguration().getDataSource(), this::runMigrations, onDone);
    }

    /** Citus would warn of each view that it cannot copy to the workers. */
    private void runMigrations() {
        Flyway.configure()
                .configuration(flyway.getConfiguration())
                .initSql("SET citus.enable_unsupported_feature_messages = off")
                .load()
                .migrate();
    }

    /** Migrates an empty database to the version at which a backup was taken. */
    public void migrateTo(String version) {
        refuseNewer("backup", MigrationVersion.fromVersion(version), flyway.info());
        Flyway.configure()
                .configuration(flyway.getConfiguration())
                .target(version)
                .load()
                .migrate();
    }

    public boolean exists() {
        return flyway.info().applied().length > 0;
    }

    public void refuseNewer() {
        MigrationInfoService migrations = flyway.info();
        refuseNewer("database", highest(Stream.of(migrations.applied())), migrations);
    }

    private static void refuseNewer(String what, MigrationVersion version, MigrationInfoService migrations) {
        MigrationVersion known = highest(
                Stream.of(migrations.all()).filter(step -> step.getState().isResolved()));
        if (version.compareTo(known) > 0) {
            throw new StartupException("The " + what + " has schema version " + version + " and this Barid knows only "
                    + known + ", so run the newer Barid that wrote it.");
        }
    }

    private static MigrationVersion highest(Stream<MigrationInfo> steps) {
        return steps.map(MigrationInfo::getVersion)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(MigrationVersion.EMPTY);
    }
}
