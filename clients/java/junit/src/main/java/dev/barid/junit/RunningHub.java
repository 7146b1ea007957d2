package dev.barid.junit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A hub and a simulator on free loopback ports, in a temporary home. */
final class RunningHub implements AutoCloseable {
    static final String HOST = "127.0.0.1";

    final URI url;
    final Map<String, String> apiKeys;
    final Simulator simulator;
    final CallbackReceiver callbacks;

    /** The latest first. */
    private final Deque<Runnable> cleanUps = new ArrayDeque<>();

    RunningHub(String launcher, Path catalog, Map<String, String> ownVariables) throws IOException {
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        try {
            Path folder = Files.createTempDirectory("barid-junit");
            onClose(() -> delete(folder));
            HttpClient http =
                    HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
            callbacks = new CallbackReceiver(http);
            onClose(callbacks::close);

            // The starter's accounts point at the simulator, and follow it to other ports by variables.
            Path home = folder.resolve("home");
            start(launcher, folder, Map.of(), "init", home.toString()).await("Wrote a home");
            delete(home.resolve("catalog"));
            apiKeys = TestCatalog.copy(catalog, home.resolve("catalog"), callbacks.url(), callbacks.secret);

            List<Integer> ports = freePorts(6);
            simulator = new Simulator(http, urlOf(ports.get(0)));
            start(
                            launcher,
                            folder,
                            Map.of(),
                            "simulate",
                            "--port=" + ports.get(0),
                            "--smtp-port=" + ports.get(1),
                            "--apns-port=" + ports.get(2))
                    .await("The simulator is ready");
            for (String push : List.of("apns", "fcm")) {
                Files.writeString(
                        home.resolve("providers/" + push + ".yaml"), simulator.call("GET", push + "/account", ""));
            }

            url = urlOf(ports.get(3));
            var variables = new HashMap<>(ownVariables);
            variables.put("TWILIO_BASE_URL", simulator.url().toString());
            variables.put("TRACK17_BASE_URL", simulator.url() + "/track/v2.4");
            variables.put("SMTP_PORT", ports.get(1).toString());
            variables.put("SERVER_PORT", ports.get(3).toString());
            variables.put("MANAGEMENT_SERVER_PORT", ports.get(4).toString());
            variables.put("BARID_BROKER_PORT", ports.get(5).toString());
            start(launcher, folder, variables, "serve", "--home", home.toString())
                    .await("Barid is ready");
            simulator.call("PUT", "17track/webhook", "{\"url\": \"" + url + "/webhooks/17track\"}");
        } catch (IOException | RuntimeException | AssertionError e) {
            close();
            throw e;
        }
    }

    static URI urlOf(int port) {
        return URI.create("http://" + HOST + ":" + port);
    }

    private BaridProcess start(String launcher, Path folder, Map<String, String> variables, String... arguments) {
        var process = new BaridProcess(launcher, folder, variables, arguments);
        onClose(process::close);
        return process;
    }

    /** All are held at once, so that they differ. */
    private static List<Integer> freePorts(int count) throws IOException {
        var sockets = new ArrayList<ServerSocket>();
        try {
            while (sockets.size() < count) {
                sockets.add(new ServerSocket(0, 1, InetAddress.getAllByName(HOST)[0]));
            }
            return sockets.stream().map(ServerSocket::getLocalPort).toList();
        } finally {
            for (ServerSocket socket : sockets) {
                socket.close();
            }
        }
    }

    private static void delete(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized void onClose(Runnable cleanUp) {
        cleanUps.push(cleanUp);
    }

    @Override
    public synchronized void close() {
        while (!cleanUps.isEmpty()) {
            cleanUps.pop().run();
        }
    }
}
