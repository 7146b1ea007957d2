package dev.barid.simulator.core;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.HttpListener;
import dev.barid.simulator.core.http.SimulatedReply;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Lets another process inspect the providers and set their faults, at {@code /simulator/<provider>/<request>}. */
public final class ControlApi implements HttpHandler {
    public static final String PATH = "/simulator/";

    private final Map<String, ProviderSimulator> providers;

    public ControlApi(Map<String, ProviderSimulator> providersByName) {
        this.providers = new TreeMap<>(providersByName);
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        String[] path =
                exchange.getRequestURI().getPath().substring(PATH.length()).split("/", 2);
        ProviderSimulator provider = providers.get(path[0]);
        if (provider == null) {
            error(404, "no such provider; the providers are " + String.join(", ", providers.keySet()))
                    .writeTo(exchange);
            return;
        }
        String request = exchange.getRequestMethod() + " " + (path.length == 2 ? path[1] : "");
        try {
            Optional<SimulatedReply> reply = answerCommon(provider, request, exchange);
            if (reply.isPresent()) {
                reply.get().writeTo(exchange);
            } else {
                provider.control(request, exchange);
            }
        } catch (IllegalArgumentException e) {
            error(400, String.valueOf(e.getMessage())).writeTo(exchange);
        }
    }

    /** Empty for a request that only some kinds of provider know. */
    private static Optional<SimulatedReply> answerCommon(
            ProviderSimulator provider, String request, HttpExchange exchange) throws IOException {
        return switch (request) {
            case "GET faults" -> Optional.of(SimulatedReply.json(200, FaultsJson.write(provider.faults())));
            case "PUT faults" -> {
                Faults faults = FaultsJson.read(HttpListener.bodyOf(exchange));
                provider.setFaults(faults);
                yield Optional.of(SimulatedReply.json(200, FaultsJson.write(faults)));
            }
            case "POST reset" -> {
                provider.reset();
                yield Optional.of(SimulatedReply.NO_CONTENT);
            }
            case "GET account" ->
                provider.accountFile()
                        .map(yaml -> new SimulatedReply(200, Map.of("Content-Type", "application/yaml"), yaml));
            default -> Optional.empty();
        };
    }

    public static SimulatedReply error(int status, String reason) {
        return SimulatedReply.json(status, AnyJson.object().put("error", reason));
    }
}
