package dev.barid.shipment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.TestHub;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Gives the tenant {@code told} other shipment settings for one test, and puts its own back afterwards. */
public final class ToldTenantSettings implements AfterEachCallback {
    private static final String USUAL = "  shipment_notifications: {DELIVERED: parcel}\n";

    private final TestHub hub;
    private String before = "";

    public ToldTenantSettings(TestHub hub) {
        this.hub = hub;
    }

    public void set(String lines) {
        if (before.isEmpty()) {
            before = Uncheck.get(() -> Files.readString(file()));
        }
        assertThat(before).containsOnlyOnce(USUAL);
        write(before.replace(USUAL, lines.indent(2)));
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (!before.isEmpty()) {
            write(before);
        }
    }

    private Path file() {
        return hub.home.catalog().resolve("tenants.yaml");
    }

    private void write(String tenants) {
        Uncheck.run(() -> Files.writeString(file(), tenants));
        hub.admin().given("POST", "/admin/v1/reload", "");
    }
}
