package dev.barid.simulator.core;

import java.net.URI;
import java.time.Clock;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * What a provider's simulator is given when it starts.
 *
 * @param clock dates calls and drives the rate limit. Latency and delays pass in real time
 * @param url of the shared HTTP port, with no trailing slash
 * @param ownPort for a provider that has a listener of its own; 0 means any free port
 * @param tls holds the server's key, if that listener is to offer TLS
 */
public record SimulatorContext(
        Clock clock, URI url, int ownPort, @Nullable SSLContext tls) {}
