package dev.barid.bench.rig;

import dev.barid.bench.measure.Arrival;
import dev.barid.bench.measure.ArrivalRecorder;
import dev.barid.bench.measure.Figure;
import dev.barid.bench.mock.MockProvider;
import dev.barid.infra.Home;
import dev.barid.infra.Secret;
import dev.barid.infra.crypto.EncryptionKey;
import dev.barid.simulator.Simulator;
import dev.barid.simulator.core.ProviderSimulator;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.twilio.TwilioSimulator;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.ResourceLeakDetector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The servers that all scenarios of a run share. Each scenario gets an empty database, and starts a hub of its own. */
public final class BenchEnvironment implements AutoCloseable {
    /**
     * @param profiled adds each scenario's flight recording of the hub, and its costliest statements
     * @param hubOptions for the hub's JVM
     * @param citus the ports of a {@link CitusCluster}, or none for the embedded PostgreSQL
     */
    public record Options(Path results, boolean profiled, List<String> hubOptions, List<Integer> citus) {}

    private final ArrivalRecorder recorder = new ArrivalRecorder();
    private final MockProvider mock = new MockProvider(recorder);
    private final EventLoopGroup loadLoop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final Secret encryptionKey = EncryptionKey.randomBase64();
    private final Map<Integer, JsonNode> audiences = new HashMap<>();
    private final Options options;
    private final Path folder;
    private final Simulator simulator;
    private final BenchDatabase database;
    private final ResourceUsage.Gauge usage;
    private String scenario = "";
    private volatile @Nullable HubProcess hub;
    private @Nullable Rig rig;

    /** @param folder for the database and the hubs' homes */
    public BenchEnvironment(Options options, Path folder) throws IOException {
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
        this.options = options;
        this.folder = folder;
        this.simulator = Simulator.start(0, Map.of());
        Consumer<MessageCall> record =
                call -> recorder.add(Arrival.of(call.at(), call.to(), call.text(), call.accepted()));
        simulator.get(TwilioSimulator.class).onCall(record);
        this.database = options.citus().isEmpty()
                ? EmbeddedBenchDatabase.start(new Home(folder), options.profiled())
                : new CitusBenchDatabase(new CitusCluster(options.citus()));
        this.usage = new ResourceUsage.Gauge(database);
    }

    public void beginScenario(String name) {
        scenario = name;
        simulator.providers().values().forEach(ProviderSimulator::reset);
        mock.reset();
        recorder.clear();
        database.clear();
    }

    /** Puts an audience into the database. Another hub imports it, once in a run, so that the scenario's stays cold. */
    public JsonNode importAudience(int rows) throws IOException, InterruptedException {
        String copy = "audience_" + rows;
        JsonNode audience = audiences.get(rows);
        if (audience == null) {
            audience = startHelperHub().tenant().upload(rows).join();
            stopHub();
            if (database.saveAs(copy)) {
                audiences.put(rows, audience);
            }
        } else {
            database.restore(copy);
        }
        return audience;
    }

    /** Starts a hub that only prepares the database. It does not live long enough for the optimising compiler to pay. */
    public Rig startHelperHub() throws IOException, InterruptedException {
        return start(HubSetup.of(BenchAccount.MOCK_SMS), List.of("-XX:TieredStopAtLevel=1"), "set-up");
    }

    /** Starts the hub that the scenario measures. */
    public Rig startHub(HubSetup setup) throws IOException, InterruptedException {
        var hubOptions = new ArrayList<>(options.hubOptions());
        if (options.profiled()) {
            hubOptions.add(0, "-XX:StartFlightRecording=settings=profile,filename=" + resultFile(scenario + ".jfr"));
        }
        database.checkpoint();
        Rig started = start(setup, hubOptions, scenario);
        if (options.profiled()) {
            database.takeStatements();
        }
        rig = started;
        return started;
    }

    private Rig start(HubSetup setup, List<String> jvmOptions, String logName)
            throws IOException, InterruptedException {
        var home = new BenchHome(new Home(Files.createTempDirectory(folder, "home")), setup, this);
        var started =
                new HubProcess(home.home(), database.login(), encryptionKey, jvmOptions, resultFile(logName + ".log"));
        hub = started;
        started.awaitReady();
        return new Rig(setup.account(), home, started, this);
    }

    /** Stops the scenario's hub, if it has one, and returns the checks that no message was lost or doubled. */
    public List<Figure> endScenario() throws IOException, InterruptedException {
        if (options.profiled()) {
            Files.write(resultFile(scenario + "-statements.txt"), database.takeStatements());
        }
        List<Figure> checks = rig == null ? List.of() : rig.finish();
        rig = null;
        stopHub();
        return checks;
    }

    public void stopHub() {
        HubProcess running = hub;
        if (running != null) {
            running.close();
            hub = null;
        }
    }

    private Path resultFile(String name) {
        return options.results().resolve(name);
    }

    public ResourceUsage usage() {
        HubProcess running = hub;
        return usage.read(running == null ? Duration.ZERO : ResourceUsage.timeOf(running.handle()));
    }

    public ArrivalRecorder recorder() {
        return recorder;
    }

    public MockProvider mock() {
        return mock;
    }

    public Simulator simulator() {
        return simulator;
    }

    public BenchDatabase database() {
        return database;
    }

    EventLoopGroup loadLoop() {
        return loadLoop;
    }

    @Override
    public void close() throws IOException {
        stopHub();
        usage.close();
        loadLoop.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
        mock.close();
        simulator.close();
        database.close();
    }
}
