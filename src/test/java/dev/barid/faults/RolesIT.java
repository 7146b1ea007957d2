package dev.barid.faults;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.Api;
import dev.barid.testing.JmsProducer;
import dev.barid.testing.Sent;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One node takes requests, one sends login codes, and one does the rest. */
@Tag("long")
class RolesIT {

    @Test
    void nodesWithRolesDoTheWholeWorkBetweenThemAndEachOnlyItsOwn(@TempDir Path folder) throws Exception {
        try (var cluster = new HubCluster(folder)) {
            HubNode front = cluster.nodes.get(0);
            HubNode urgent = cluster.nodes.get(1);
            HubNode rest = cluster.nodes.get(2);
            front.variables.put("BARID_ROLES", "api");
            urgent.variables.put("BARID_ROLES", "transactional");
            rest.variables.put("BARID_ROLES", "webhooks,normal,bulk,live,backfill,reconcile");
            cluster.start();

            assertThat(Checker.check(new FaultRun(cluster).play(new Script(0, List.of()))))
                    .isEmpty();

            assertThat(Api.tenant(urgent.url(), HubCluster.API_KEY)
                            .get("/v1/notifications")
                            .text())
                    .contains("lacks the role");
            assertThat(new Api(front.url(), "")
                            .unchecked("POST", "/webhooks/twilio", "")
                            .status())
                    .isEqualTo(503);
            front.process().stop();
            cluster.brokers.send(JmsProducer.json("code", "before"));
            cluster.brokers.failOver();
            cluster.brokers.send(JmsProducer.json("code", "after"));
            front.launch();
            front.awaitReady();
            eventually(() -> assertThat(cluster.twilio.callsTo(JmsProducer.PHONE))
                    .as("the backup had the first")
                    .hasSize(2));

            cluster.brokers.killBoth();
            Sent duringOutage = cluster.shop().sendCode("code", "+447400123458");
            cluster.brokers.start();
            duringOutage.await("PROVIDER_ACCEPTED");

            rest.process().stop();
            Sent offer = cluster.shop().sendCode("offer", "+447400123456");
            cluster.shop().sendCode("code", "+447400123457").await("PROVIDER_ACCEPTED");
            assertThat(offer.states()).containsExactly("PLANNED");
        }
    }
}
