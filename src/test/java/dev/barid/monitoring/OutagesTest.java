package dev.barid.monitoring;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.barid.infra.Home;
import dev.barid.infra.Secret;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.embedded.EmbeddedPostgres;
import dev.barid.testing.Api;
import dev.barid.testing.Cable;
import dev.barid.testing.OutsideBroker;
import dev.barid.testing.Ports;
import dev.barid.testing.TestHub;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.availability.AvailabilityChangeEvent;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ApplicationEventMulticaster;

/** What a hub says of itself while its servers are out of reach. Its watchdog runs on its schedule. */
@Tag("own-hub")
class OutagesTest {
    private static final String REQUEST =
            "{'notification_type': 'plain', 'template_params': {'code': '1'}, 'recipients': ['u1']}";

    @Test
    void probesMetricsAndAlertsTellEachOutageApartAndReadinessEndsBeforeTheHubDoes(@TempDir Path folder)
            throws Exception {
        int brokerPort = Ports.reserve();
        try (var postgres = EmbeddedPostgres.start(new Home(folder));
                var ignored = new OutsideBroker(folder.resolve("artemis"), brokerPort);
                var toDatabase = new Cable(URI.create(postgres.login().url().substring("jdbc:".length()))
                        .getPort());
                var toBroker = new Cable(brokerPort);
                var hub = new TestHub()) {
            hub.withAlertWebhook()
                    .set("SPRING_DATASOURCE_URL", "jdbc:postgresql://127.0.0.1:" + toDatabase.port() + "/postgres")
                    .set("SPRING_DATASOURCE_USERNAME", postgres.login().username())
                    .set(
                            "SPRING_DATASOURCE_PASSWORD",
                            postgres.login().password().value())
                    .set("SPRING_ARTEMIS_BROKER_URL", "tcp://127.0.0.1:" + toBroker.port())
                    .set("SPRING_ARTEMIS_USER", "barid")
                    .set("SPRING_ARTEMIS_PASSWORD", OutsideBroker.PASSWORD)
                    .set(
                            "BARID_ENCRYPTION_KEY",
                            Base64.getEncoder().encodeToString(Secret.randomBytes(FieldEncryptor.KEY_BYTES)))
                    .start();
            eventually(
                    () -> assertThat(Scrape.of(hub).values("barid_server_up")).containsExactly(1.0, 1.0));

            withoutTheDatabase(hub, toDatabase);
            withoutTheBroker(hub, toBroker);
            whileItStops(hub);
        }
    }

    private static void withoutTheDatabase(TestHub hub, Cable cable) throws IOException {
        cable.cut();
        try {
            assertThat(hub.as("shop").post("/v1/notifications", REQUEST).status())
                    .isEqualTo(503);
            hub.bean(Watchdog.class).check();

            assertThat(List.of(probe(hub.managementUrl(), "liveness"), probe(hub.managementUrl(), "readiness")))
                    .containsExactly(200, 503);
            Scrape scrape = Scrape.of(hub);
            assertThat(scrape.values("barid_server_up", "server=database")).containsExactly(0.0);
            assertThat(scrape.values("barid_lane_oldest_age_seconds")).isEmpty();
            eventually(() -> assertThat(Scrape.of(hub).sum("barid_intake_requests_total", "outcome=failed"))
                    .isOne());
        } finally {
            cable.mend();
        }
        eventually(() -> assertThat(probe(hub.managementUrl(), "readiness")).isEqualTo(200));
    }

    private static void withoutTheBroker(TestHub hub, Cable cable) throws IOException {
        cable.cut();
        try {
            awaitPost(hub, "alert.opened");

            eventually(() -> {
                Api.Answer health = hub.admin().unchecked("GET", "/actuator/health", "");
                assertThat(List.of(health.at("/components/database/status"), health.at("/components/broker/status")))
                        .containsExactly("UP", "DOWN");
            });
            assertThat(List.of(probe(hub.managementUrl(), "liveness"), probe(hub.managementUrl(), "readiness")))
                    .containsOnly(200);
        } finally {
            cable.mend();
        }
        awaitPost(hub, "alert.resolved");
    }

    /** A check can fail on a connection that was cut, and the next check gets a new one. */
    private static void awaitPost(TestHub hub, String type) {
        eventually(() -> {
            hub.clock.advance(Duration.ofSeconds(30));
            assertThatCode(hub.bean(Watchdog.class)::check).doesNotThrowAnyException();
            assertThat(hub.receiver.posts())
                    .anyMatch(post -> post.body().contains(type) && post.body().contains("broker_down"));
        });
    }

    private static void whileItStops(TestHub hub) {
        URI management = hub.managementUrl();
        var answers = new ArrayList<Integer>();
        ApplicationListener<ApplicationEvent> prober = event -> {
            if (event instanceof AvailabilityChangeEvent<?> && answers.isEmpty()) {
                answers.addAll(List.of(probe(management, "liveness"), probe(management, "readiness")));
            }
        };
        hub.bean(ApplicationEventMulticaster.class).addApplicationListener(prober);

        hub.stop();

        assertThat(answers).containsExactly(200, 503);
    }

    private static int probe(URI management, String name) {
        return new Api(management, "")
                .unchecked("GET", "/actuator/health/" + name, "")
                .status();
    }
}
