package dev.barid.bench;

import static java.util.stream.Collectors.joining;

import dev.barid.api.HubClient;
import dev.barid.catalog.TrafficClass;
import dev.barid.platform.Home;
import dev.barid.platform.Secret;
import dev.barid.simulator.Simulator;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;

/** The home that the scenarios run in. Each has its own account and tenants, so none inherits another's slowdown. */
public final class BenchHome {
    private static final String TYPE = """
            class: %s
            channels: [sms]
            params: {word: {secret: %s}}
            templates: {1: {sms: {body: "%s {{word}}"}}}
            """;
    private static final String ACCOUNT = """
            kind: twilio
            base_url: %s
            account_sid: %s
            auth_token: %s
            from: "+15005550006"
            timeout: 5s
            limits:
              rate: %d/s
              in_flight: 256
              shares: {transactional: {reserved: 30%%, ceiling: 80%%}, normal: {reserved: 10%%}, bulk: {reserved: 5%%}}
            """;

    /** The simulator counts the calls of all these accounts together. */
    private static final String TRACK17 = """
        kind: 17track
        base_url: %s/track/v2.4
        api_key: %s
        limits: {budget: one-key}
        """;

    private static final String AFTERSHIP = """
        kind: aftership
        base_url: %s/tracking/2025-01
        api_key: %s
        webhook_secret: %s
        """;

    private final Home home;
    private final Secret keyPrefix = Secret.random();

    public BenchHome(Home home, Collection<Scenario> scenarios, Simulator simulator) throws IOException {
        this.home = home;
        Path types = Files.createDirectories(home.catalog().resolve("types"));
        Files.createDirectories(home.providers());
        Files.writeString(home.settingsFile(), "");
        Files.writeString(types.resolve("code.yaml"), TYPE.formatted(TrafficClass.TRANSACTIONAL, true, Rig.CODE_TEXT));
        Files.writeString(types.resolve("campaign.yaml"), TYPE.formatted(TrafficClass.BULK, false, "Offer"));
        Files.writeString(
                home.catalog().resolve("tenants.yaml"),
                scenarios.stream()
                        .flatMap(scenario -> tenantsOf(scenario).stream())
                        .map(tenant -> "%s: {api_keys: [%s], time_zone: UTC}\n"
                                .formatted(tenant, keyOf(tenant).value()))
                        .collect(joining()));
        for (Scenario scenario : scenarios) {
            Files.writeString(home.providers().resolve(scenario + ".yaml"), accountOf(scenario, simulator.url()));
        }
    }

    private static String accountOf(Scenario scenario, URI simulator) {
        String serves = "serves: {tenants: " + tenantsOf(scenario) + "}\n";
        return serves
                + switch (scenario.kind()) {
                    case "17track" -> TRACK17.formatted(simulator, Simulator.TRACK17_API_KEY);
                    case "aftership" ->
                        AFTERSHIP.formatted(simulator, Simulator.AFTERSHIP_API_KEY, Simulator.AFTERSHIP_WEBHOOK_SECRET);
                    default ->
                        ACCOUNT.formatted(
                                simulator, Simulator.TWILIO_ACCOUNT_SID, Simulator.TWILIO_AUTH_TOKEN, scenario.rate());
                };
    }

    public Rig rigFor(Scenario scenario, URI hub, Simulator simulator) {
        List<HubClient> tenants = tenantsOf(scenario).stream()
                .map(tenant -> HubClient.tenant(hub, keyOf(tenant)))
                .toList();
        var tracking = new TrackingRig(
                tenants.get(0),
                scenario.kind().equals("aftership") ? simulator.afterShip() : simulator.track17(),
                scenario.rate(),
                home.root().resolve("drop/" + scenario + "/backfill"));
        return new Rig(tenants.get(0), tenants.get(1), simulator.twilio(), tracking);
    }

    private static List<String> tenantsOf(Scenario scenario) {
        return List.of(scenario.toString(), scenario + "-other");
    }

    private Secret keyOf(String tenant) {
        return new Secret(keyPrefix.value() + "-" + tenant);
    }
}
