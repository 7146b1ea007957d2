package dev.barid.faults;

import dev.barid.infra.Home;
import dev.barid.infra.Loopback;
import dev.barid.testing.Api;
import dev.barid.testing.BaridProcess;
import dev.barid.testing.Ports;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;

/** One process of the packaged jar. It keeps its ports through restarts. */
final class HubNode implements AutoCloseable {

    final Home home;
    final Map<String, String> variables = new HashMap<>(Loopback.portVariables(usual -> Ports.reserve()));
    private final StringBuilder earlierOutput = new StringBuilder();
    private BaridProcess process;

    HubNode(Home home) {
        this.home = home;
    }

    URI url() {
        return URI.create("http://127.0.0.1:" + variables.get("SERVER_PORT"));
    }

    Api admin() {
        return Api.operator(
                URI.create("http://127.0.0.1:" + variables.get("MANAGEMENT_SERVER_PORT")), "admin", "admin-password");
    }

    void launch() throws IOException {
        close();
        process = new BaridProcess(variables, "serve", "--home", home.root().toString());
    }

    void awaitReady() {
        process.await("Barid is ready");
    }

    BaridProcess process() {
        return process;
    }

    /** Of all its lives. */
    String output() {
        return earlierOutput + (process == null ? "" : process.output());
    }

    @Override
    public void close() throws IOException {
        if (process != null) {
            process.kill();
            earlierOutput.append(process.output());
            process.close();
            process = null;
        }
    }
}
