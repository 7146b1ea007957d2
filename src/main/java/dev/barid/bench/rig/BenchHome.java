package dev.barid.bench.rig;

import static java.util.stream.Collectors.joining;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Home;
import dev.barid.infra.Secret;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;

/** Writes the home that the scenarios run in. */
public final class BenchHome {
    private static final String TYPE = """
            class: %s
            channels: [sms]
            params: {word: {secret: %s}, round: {}}
            templates: {1: {sms: {body: "%s {{round}} for {{word}}"}}}
            """;

    private final Secret keyPrefix = Secret.random();

    public BenchHome(Home home, Collection<BenchAccount> accounts, URI simulator) throws IOException {
        Path types = Files.createDirectories(home.catalog().resolve("types"));
        Files.createDirectories(home.providers());
        Files.writeString(home.settingsFile(), "");
        Files.writeString(types.resolve("code.yaml"), TYPE.formatted(TrafficClass.TRANSACTIONAL, true, "Code"));
        Files.writeString(types.resolve("notice.yaml"), TYPE.formatted(TrafficClass.NORMAL, false, "Notice"));
        Files.writeString(types.resolve("offer.yaml"), TYPE.formatted(TrafficClass.BULK, false, "Offer"));
        Files.writeString(types.resolve("campaign.yaml"), TYPE.formatted(TrafficClass.BULK, false, "Offer"));
        Files.writeString(
                home.catalog().resolve("tenants.yaml"),
                accounts.stream()
                        .flatMap(account -> account.tenants().stream())
                        .map(tenant -> "%s: {api_keys: [%s], time_zone: UTC}\n"
                                .formatted(tenant, keyOf(tenant).value()))
                        .collect(joining()));
        for (BenchAccount account : accounts) {
            Files.writeString(home.providers().resolve(account.name() + ".yaml"), account.accountFile(simulator));
        }
    }

    public Secret keyOf(String tenant) {
        return new Secret(keyPrefix.value() + "-" + tenant);
    }
}
