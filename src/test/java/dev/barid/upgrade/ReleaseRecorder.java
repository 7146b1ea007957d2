package dev.barid.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import dev.barid.infra.Home;
import dev.barid.infra.db.DatabaseLogin;
import dev.barid.infra.embedded.DatabaseAccess;
import dev.barid.simulator.TestSimulator;
import dev.barid.testing.BaridProcess;
import dev.barid.testing.Receiver;
import dev.barid.testing.TestHub;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.json.JsonMapper;

/**
 * Has a released package write every kind of row, kills it, and keeps its home and a backup for {@link UpgradeTest}.
 * It is run once for each release, by hand:
 *
 * <pre>./mvnw test -Dtest=ReleaseRecorder -Drelease=NAME -Drelease.jar=/path/to/barid.jar</pre>
 */
class ReleaseRecorder {
    private final Release release = new Release(System.getProperty("release"));
    private final String jar =
            Path.of(System.getProperty("release.jar")).toAbsolutePath().toString();
    private Map<String, String> variables;

    @TempDir
    Path home;

    @Test
    void record() throws Exception {
        assertThat(release.folder()).as("a release is recorded once").doesNotExist();
        GreenMail imap = UpgradeTest.bounceMailbox();
        try (var simulator = TestSimulator.start(0, 0);
                var receiver = new Receiver()) {
            FileSystemUtils.copyRecursively(Path.of("src/test/resources/upgrade/home"), home);
            Files.writeString(
                    home.resolve("providers/fcm.yaml"), simulator.push().fcmAccountFile());
            variables = TestHub.variablesFor(simulator);
            variables.put("RECEIVER_URL", receiver.url());
            variables.put("IMAP_PORT", Integer.toString(imap.getImap().getPort()));
            receiver.answerWith(503, 0);
            var callers = new Callers(url("SERVER_PORT"), url("MANAGEMENT_SERVER_PORT"), Providers.at(simulator.url()));

            play(new Workload(callers, home, Integer.parseInt(variables.get("BARID_BROKER_PORT"))));
        } finally {
            imap.stop();
        }
        run("backup", release.backup().toString());
        HomeArchive.pack(home, release.home());
        try (var backup = new ZipFile(release.backup().toFile())) {
            assertThat(new JsonMapper()
                            .readTree(backup.getInputStream(backup.getEntry("manifest.json")))
                            .path("tables")
                            .valueStream()
                            .filter(table -> table.path("rows").asInt() == 0 && !table.hasNonNull("partition"))
                            .map(table -> table.path("name").asString()))
                    .as("tables with no row")
                    .isEmpty();
        }
    }

    private void play(Workload workload) throws Exception {
        try (var unused = daysAgo(10)) {
            workload.beforeTheRetentionPeriod();
        }
        try (var unused = daysAgo(2)) {
            workload.underTheOldKey();
        }
        run("rotate-key");
        try (var hub = java("-jar", jar, "serve", "--home", home.toString()).await("Barid is ready");
                var visit = DatabaseAccess.open(new Home(home));
                Connection locks = connect(visit.login())) {
            locks.setAutoCommit(false);
            workload.today(new TableLocks(locks));
            hub.kill();
            new TableLocks(locks).endOtherSessions();
        }
        Files.createDirectories(release.folder());
        release.write(workload.facts(Instant.now()));
    }

    private BaridProcess daysAgo(int days) throws Exception {
        Path testClasses = Path.of(
                getClass().getProtectionDomain().getCodeSource().getLocation().toURI());
        return java(
                        "-cp",
                        jar,
                        "-Dloader.path=" + testClasses,
                        "-Dloader.main=" + HubInThePast.class.getName(),
                        "org.springframework.boot.loader.launch.PropertiesLauncher",
                        home.toString(),
                        Integer.toString(days))
                .await("Barid is ready");
    }

    private void run(String... command) throws IOException {
        var arguments = new ArrayList<>(List.of("-jar", jar));
        arguments.addAll(List.of(command));
        arguments.addAll(List.of("--home", home.toString()));
        try (var process = java(arguments.toArray(String[]::new))) {
            assertThat(process.exitCode()).as(process::output).isZero();
        }
    }

    private BaridProcess java(String... arguments) throws IOException {
        return BaridProcess.java(variables, arguments);
    }

    private URI url(String portVariable) {
        return URI.create("http://127.0.0.1:" + variables.get(portVariable));
    }

    private static Connection connect(DatabaseLogin login) throws Exception {
        return DriverManager.getConnection(
                login.url(), login.username(), login.password().value());
    }
}
