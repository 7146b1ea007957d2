package dev.barid.bench.rig;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Home;
import dev.barid.infra.Secret;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;

/** Writes the home that the scenarios run in. */
public final class BenchHome {
    private static final String TYPE = """
            class: %s
            channels: [sms]
            params: {word: {secret: %s}, round: {}}
            templates: {1: {sms: {body: "%s {{round}} for {{word}}"}}}
            """;

    private final Home home;
    private final Secret keyPrefix = Secret.random();

    public BenchHome(Home home, Collection<BenchAccount> accounts, URI simulator) throws IOException {
        this.home = home;
        Path types = Files.createDirectories(home.catalog().resolve("types"));
        Files.createDirectories(home.providers());
        Files.writeString(home.settingsFile(), "");
        Files.writeString(types.resolve("code.yaml"), TYPE.formatted(TrafficClass.TRANSACTIONAL, true, "Code"));
        Files.writeString(types.resolve("notice.yaml"), TYPE.formatted(TrafficClass.NORMAL, false, "Notice"));
        Files.writeString(types.resolve("offer.yaml"), TYPE.formatted(TrafficClass.BULK, false, "Offer"));
        Files.writeString(types.resolve("campaign.yaml"), TYPE.formatted(TrafficClass.BULK, false, "Offer"));
        var tenants = new ArrayList<String>();
        for (BenchAccount account : accounts) {
            Files.writeString(home.providers().resolve(account.name() + ".yaml"), account.accountFile(simulator));
            for (String tenant : account.tenants()) {
                tenants.add(tenant + ": {api_keys: [" + keyOf(tenant).value() + "], time_zone: UTC}");
            }
        }
        Files.write(home.catalog().resolve("tenants.yaml"), tenants);
    }

    public Path backfillFolderOf(BenchAccount account) {
        return home.root().resolve("drop/" + account.tenant() + "/backfill");
    }

    Secret keyOf(String tenant) {
        return new Secret(keyPrefix.value() + "-" + tenant);
    }
}
