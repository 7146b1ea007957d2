package dev.barid.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.app.HubUrlFile;
import dev.barid.app.home.StarterHome;
import dev.barid.infra.Home;
import dev.barid.testing.TestHome;
import dev.barid.testing.TestHub;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.yaml.snakeyaml.Yaml;

/**
 * A home as {@code barid init} writes it, whose commands reach the shared hub. Each file that is saved here is also saved
 * in the shared hub's home, until this one is closed.
 */
final class ReadersHome implements AutoCloseable {
    private static final String TENANTS = "catalog/tenants.yaml";

    private final TestHub hub;
    private final Home folder;
    private final Map<Path, Optional<String>> before = new HashMap<>();

    ReadersHome(TestHub hub, Path root) throws IOException {
        this.hub = hub;
        this.folder = new Home(root);
        StarterHome.write(folder, List.of("GB"), ZoneId.of("Europe/London"));
        new TestHome(folder)
                .with("secrets/shop-api-key", "shop-key")
                .with("secrets/admin-password", "admin-password")
                .with(folder.nameOf(HubUrlFile.in(folder)), Files.readString(HubUrlFile.in(hub.home)));
    }

    Home folder() {
        return folder;
    }

    /** The text for {@code tenants.yaml} holds only the keys of the tenant {@code shop} that change. */
    void save(String name, String text) {
        // A type's snapshot outlives its test, and the tests of erasure search the whole database for this domain.
        assertThat(text).doesNotContain("example.org");
        before.computeIfAbsent(hub.home.root().resolve(name), ReadersHome::read);
        for (Home home : List.of(folder, hub.home)) {
            new TestHome(home).with(name, name.equals(TENANTS) ? tenantsWith(text, home) : text);
        }
    }

    private static String tenantsWith(String changes, Home home) {
        var yaml = new Yaml();
        Map<String, Map<String, Object>> tenants =
                yaml.load(read(home.root().resolve(TENANTS)).orElseThrow());
        Map<String, Map<String, Object>> changed = yaml.load(changes);
        tenants.get("shop").putAll(changed.get("shop"));
        return yaml.dump(tenants);
    }

    private static Optional<String> read(Path file) {
        return Files.exists(file) ? Optional.of(Uncheck.get(() -> Files.readString(file))) : Optional.empty();
    }

    @Override
    public void close() throws IOException {
        for (Map.Entry<Path, Optional<String>> file : before.entrySet()) {
            if (file.getValue().isPresent()) {
                Files.writeString(file.getKey(), file.getValue().get());
            } else {
                Files.delete(file.getKey());
            }
        }
        if (!before.isEmpty()) {
            hub.admin().given("POST", "/admin/v1/reload", "");
        }
    }
}
