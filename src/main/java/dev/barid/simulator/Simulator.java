package dev.barid.simulator;

import dev.barid.simulator.core.ControlApi;
import dev.barid.simulator.core.ProviderSimulator;
import dev.barid.simulator.core.SimulatorContext;
import dev.barid.simulator.core.SimulatorPlugin;
import dev.barid.simulator.core.http.HttpListener;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Plays every provider that has a {@link SimulatorPlugin}, on loopback ports. It shares no code with the hub's
 * adapters, so that it can catch their mistakes.
 */
public final class Simulator implements AutoCloseable {
    public static final int DEFAULT_PORT = 8090;

    private final Map<String, ProviderSimulator> providers = new LinkedHashMap<>();
    private final HttpListener http;

    private Simulator(HttpListener http) {
        this.http = http;
    }

    /** Barid's own plug-ins. */
    public static List<SimulatorPlugin> plugins() {
        return ServiceLoader.load(SimulatorPlugin.class, Simulator.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }

    /** Starts Barid's own plug-ins, on the system's clock and without TLS. */
    public static Simulator start(int httpPort, Map<String, Integer> ownPorts) throws IOException {
        return start(plugins(), httpPort, ownPorts, Clock.systemUTC(), null);
    }

    /**
     * Starts the given plug-ins. A port of 0 means any free one. {@link SimulatorContext} explains the last two arguments.
     *
     * @param ownPorts by provider's name, for those that listen on a port of their own; 0 for any that is left out
     * @throws java.net.BindException when a port is taken
     * @throws IllegalArgumentException when two plug-ins have the same name or path
     */
    public static Simulator start(
            List<SimulatorPlugin> plugins,
            int httpPort,
            Map<String, Integer> ownPorts,
            Clock clock,
            @Nullable SSLContext tls)
            throws IOException {
        var simulator = new Simulator(new HttpListener(httpPort));
        try {
            for (SimulatorPlugin plugin : plugins) {
                simulator.add(
                        plugin,
                        new SimulatorContext(clock, simulator.url(), ownPorts.getOrDefault(plugin.name(), 0), tls));
            }
            simulator.http.add(ControlApi.PATH, new ControlApi(simulator.providers));
        } catch (IOException | RuntimeException e) {
            simulator.close();
            throw e;
        }
        return simulator;
    }

    private void add(SimulatorPlugin plugin, SimulatorContext context) throws IOException {
        if (providers.containsKey(plugin.name())) {
            throw new IllegalArgumentException("Two simulators have the name " + plugin.name() + ".");
        }
        ProviderSimulator provider = plugin.start(context);
        providers.put(plugin.name(), provider);
        provider.handlers().forEach(http::add);
    }

    /** The base URL of the HTTP providers and of the control API. It has no trailing slash. */
    public URI url() {
        return http.url();
    }

    /** By name, in the order of their plug-ins. */
    public Map<String, ProviderSimulator> providers() {
        return Collections.unmodifiableMap(providers);
    }

    /** The running simulator of this class, as in {@code get(TwilioSimulator.class)}. */
    public <T extends ProviderSimulator> T get(Class<T> type) {
        return providers.values().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No plug-in has started a " + type.getName()));
    }

    @Override
    public void close() {
        http.stop();
        providers.values().forEach(ProviderSimulator::stop);
    }
}
