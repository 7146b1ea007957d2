package dev.barid.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.MutablePropertySources;

/** The disk is made to look full by raising how much of it must stay free. */
class DiskTest extends HubTest {
    private final Map<String, Object> settings = new ConcurrentHashMap<>();
    private final MutablePropertySources sources =
            hub.bean(ConfigurableEnvironment.class).getPropertySources();
    private final long free = hub.home.data().toFile().getUsableSpace();

    @BeforeEach
    void takeOverTheSettings() {
        sources.addFirst(new MapPropertySource("disk", settings));
    }

    @AfterEach
    void giveThemBack() {
        sources.remove("disk");
    }

    private void mustStayFree(long bytes) {
        settings.put("management.health.diskspace.threshold", bytes + "B");
        hub.bean(Watchdog.class).check();
    }

    private Api.Answer health(String group) {
        return hub.admin().unchecked("GET", "/actuator/health" + group, "");
    }

    @Test
    void aDiskThatFillsIsNamedInAnAlertWhileTheNodeIsStillReady() {
        mustStayFree(free / 2);

        assertThat(hub.alerts()).contains("disk_low " + hub.home.data());
        assertThat(health("").at("/components/disk/status")).isEqualTo("DEGRADED");
        assertThat(health("/readiness").status()).isEqualTo(200);
    }

    @Test
    void aNodeWithAFullDiskIsNotReadyUntilThereIsRoomAgain() {
        mustStayFree(free * 2);

        assertThat(health("/readiness").status()).isEqualTo(503);
        assertThat(health("").at("/components/disk/details/path"))
                .isEqualTo(hub.home.data().toString());
        assertThat(health("/liveness").status()).isEqualTo(200);

        mustStayFree(0);

        assertThat(health("/readiness").status()).isEqualTo(200);
    }
}
