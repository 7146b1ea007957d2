package dev.barid.bench.rig;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Home;
import dev.barid.infra.Secret;
import dev.barid.infra.crypto.EncryptionKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Writes the home that a hub runs in. */
public final class BenchHome {
    /** Of the type {@code like}. It slides. */
    public static final Duration DIGEST_WINDOW = Duration.ofSeconds(10);

    static final String TENANT = "shop";
    static final String OTHER_TENANT = "other";
    static final String ACCOUNT = "provider";

    private static final String TYPE = """
            class: %1$s
            steps: [%5$s{send: [%2$s]}]
            params: {word: {secret: %3$s}, number: {}}
            templates: {1: {%2$s: %4$s}}
            """;
    private static final String SMS = "{body: \"%s {{number}} for {{word}}\"}";
    private static final String MAIL = "{subject: \"%1$s {{number}}\", text: \"%1$s {{number}} for {{word}}\"}";

    /** The intake limits are out of reach. */
    private static final String SENDER = """
            %s: {api_keys: [%s], time_zone: UTC, intake: {transactional: 100000/s, normal: 100000/s, bulk: 100000/s}}""";

    private static final String WITH_CALLBACK = """
            %1$s: {api_keys: [%2$s], time_zone: UTC, callback: {url: "%3$s/%1$s", secret: "whsec_%4$s"}}""";

    private final Home home;
    private final Secret keyPrefix = Secret.random();

    BenchHome(Home home, HubSetup setup, BenchEnvironment environment) throws IOException {
        this.home = home;
        Files.createDirectories(home.catalog().resolve("types"));
        Files.createDirectories(home.providers());
        Files.writeString(home.settingsFile(), setup.settings());
        Files.writeString(
                home.providers().resolve(ACCOUNT + ".yaml"), setup.account().accountFile(environment));
        Channel channel = setup.account().channel();
        writeType("code", TrafficClass.TRANSACTIONAL, channel, "Code", "");
        writeType("notice", TrafficClass.NORMAL, channel, "Notice", "");
        writeType("offer", TrafficClass.BULK, channel, "Offer", "");
        writeType("campaign", TrafficClass.BULK, channel, "Offer", "");
        writeType(
                "like",
                TrafficClass.NORMAL,
                channel,
                "Like",
                "{digest: {sliding: " + DIGEST_WINDOW.toSeconds() + "s, max_wait: 1h}}, ");
        writeType("reminder", TrafficClass.NORMAL, channel, "Reminder", "{wait: 1d}, ");
        var tenants = new ArrayList<String>();
        for (String tenant : List.of(TENANT, OTHER_TENANT)) {
            tenants.add(SENDER.formatted(tenant, keyOf(tenant).value()));
        }
        for (int number = 0; number < setup.tenantsWithCallbacks(); number++) {
            String tenant = "tenant-" + number;
            tenants.add(WITH_CALLBACK.formatted(
                    tenant,
                    keyOf(tenant).value(),
                    environment.mock().url(),
                    EncryptionKey.randomBase64().value()));
        }
        Files.write(home.catalog().resolve("tenants.yaml"), tenants);
    }

    /** @param stepsBefore its send, each with a comma */
    private void writeType(String name, TrafficClass trafficClass, Channel channel, String word, String stepsBefore)
            throws IOException {
        String template = (channel == Channel.SMS ? SMS : MAIL).formatted(word);
        Files.writeString(
                home.catalog().resolve("types/" + name + ".yaml"),
                TYPE.formatted(
                        trafficClass, channel, trafficClass == TrafficClass.TRANSACTIONAL, template, stepsBefore));
    }

    Home home() {
        return home;
    }

    public Path backfillFolder() {
        return home.root().resolve("drop/" + TENANT + "/backfill");
    }

    Secret keyOf(String tenant) {
        return new Secret(keyPrefix.value() + "-" + tenant);
    }
}
