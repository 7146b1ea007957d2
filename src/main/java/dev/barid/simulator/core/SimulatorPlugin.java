package dev.barid.simulator.core;

import java.io.IOException;
import java.util.OptionalInt;

/**
 * Names and starts one provider's simulator. {@link java.util.ServiceLoader} finds each subclass by its line in
 * {@code META-INF/services}, so a subclass is public and has a constructor with no parameters.
 */
public abstract class SimulatorPlugin {
    public interface Factory {
        ProviderSimulator start(SimulatorContext context) throws IOException;
    }

    private final String name;
    private final OptionalInt defaultPort;
    private final Factory factory;

    /** For a provider that is served on the shared HTTP port. */
    protected SimulatorPlugin(String name, Factory factory) {
        this(name, OptionalInt.empty(), factory);
    }

    /** For a provider that listens on a port of its own, which {@code barid simulate --<name>-port} moves. */
    protected SimulatorPlugin(String name, OptionalInt defaultPort, Factory factory) {
        this.name = name;
        this.defaultPort = defaultPort;
        this.factory = factory;
    }

    /** The provider's name in the control API's paths. */
    public final String name() {
        return name;
    }

    public final OptionalInt defaultPort() {
        return defaultPort;
    }

    public final ProviderSimulator start(SimulatorContext context) throws IOException {
        return factory.start(context);
    }
}
