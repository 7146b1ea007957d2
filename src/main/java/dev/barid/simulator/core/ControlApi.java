package dev.barid.simulator.core;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.barid.simulator.core.faults.DaemonThreads;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.http.HttpListener;
import dev.barid.simulator.core.http.SimulatedReply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ThreadFactory;

/** Lets another process inspect the providers and set their faults, at {@code /simulator/<provider>/<request>}. */
public final class ControlApi implements HttpHandler {
    public static final String PATH = "/simulator/";

    private static final ThreadFactory THREADS = new DaemonThreads("control");

    private final Map<String, ProviderSimulator> providers;

    public ControlApi(Map<String, ProviderSimulator> providersByName) {
        this.providers = new TreeMap<>(providersByName);
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        URI url = exchange.getRequestURI();
        String[] path = url.getPath().substring(PATH.length()).split("/", 2);
        var request = new ControlRequest(
                exchange.getRequestMethod() + " " + (path.length == 2 ? path[1] : ""),
                Objects.toString(url.getRawQuery(), ""),
                HttpListener.bodyOf(exchange));
        // A request may wait for a webhook, so it must not hold one of the few threads that serve the providers.
        THREADS.newThread(() -> serve(exchange, path[0], request)).start();
    }

    private void serve(HttpExchange exchange, String providerName, ControlRequest request) {
        try (exchange) {
            answer(providerName, request).writeTo(exchange);
        }
    }

    private SimulatedReply answer(String providerName, ControlRequest request) {
        ProviderSimulator provider = providers.get(providerName);
        if (provider == null) {
            return error(404, "no such provider; the providers are " + String.join(", ", providers.keySet()));
        }
        try {
            return answer(provider, request);
        } catch (IllegalArgumentException | UnsupportedOperationException e) {
            return error(400, String.valueOf(e.getMessage()));
        } catch (UncheckedIOException e) {
            return error(502, String.valueOf(e.getMessage()));
        }
    }

    private static SimulatedReply answer(ProviderSimulator provider, ControlRequest request) {
        return switch (request.action()) {
            case "GET faults" -> SimulatedReply.json(200, FaultsJson.write(provider.faults()));
            case "PUT faults" -> {
                Faults faults = FaultsJson.read(request.json());
                provider.setFaults(faults);
                yield SimulatedReply.json(200, FaultsJson.write(faults));
            }
            case "POST reset" -> {
                provider.reset();
                yield SimulatedReply.NO_CONTENT;
            }
            case "GET account" ->
                provider.accountFile()
                        .map(yaml -> new SimulatedReply(200, Map.of("Content-Type", "application/yaml"), yaml))
                        .orElseGet(() -> provider.control(request));
            default -> provider.control(request);
        };
    }

    public static SimulatedReply error(int status, String reason) {
        return SimulatedReply.json(status, Map.of("error", reason));
    }
}
