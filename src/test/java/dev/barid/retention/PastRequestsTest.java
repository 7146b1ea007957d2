package dev.barid.retention;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.app.jobs.JobScheduler;
import dev.barid.catalog.template.Params;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.notification.model.NotificationStore;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Requests move to history only on Citus. The tables are everywhere, so these tests move them on any database. */
@Tag("slow")
class PastRequestsTest extends HubTest {
    private static final String NOTE = """
            {'notification_type': 'note', 'request_id': 'order-7', 'name': 'Order',
             'template_params': {'text': '%s'}, 'recipients': ['sam']}""";

    @BeforeEach
    void suspendTheJob() {
        hub.bean(JobScheduler.class).suspend("retention");
    }

    @AfterEach
    void resumeTheJob() {
        hub.bean(JobScheduler.class).resume("retention");
    }

    private void moveAfter(Duration span) {
        hub.advance(span);
        Instant now = hub.clock.instant();
        TableSweeps sweeps = hub.bean(TableSweeps.class);
        assertThat(sweeps.step(sweeps.expiredRequests, new RetentionCutoff(now, now, new Archive(null))))
                .isEqualTo(StepResult.DONE);
    }

    private Sent movedNote() {
        Sent sent = shop.send(NOTE.formatted("Shipped")).await("DELIVERED");
        moveAfter(Duration.ofHours(2));
        assertThat(List.of("notification", "delivery_range")).allMatch(table -> hub.count(table) == 0);
        assertThat(List.of("past_notification", "past_range", "past_request")).allMatch(table -> hub.count(table) == 1);
        return sent;
    }

    @Test
    void aRequestReadsTheSameOnceItHasMoved() {
        Sent sent = shop.send(NOTE.formatted("Shipped")).await("DELIVERED");
        hub.settle();
        JsonNode status = sent.status();
        JsonNode delivery = sent.delivery();

        moveAfter(Duration.ofHours(2));

        assertThat(hub.count("notification")).isZero();
        assertThat(sent.status()).isEqualTo(status);
        assertThat(sent.delivery()).isEqualTo(delivery);
        assertThat(shop.get("/v1/deliveries?notification_type=note").at("/data/0/delivery_id"))
                .isEqualTo(delivery.path("delivery_id").asString());
        assertThat(sent.steer("cancel").at("/state")).isEqualTo("DONE");
        assertThat(hub.as("other").get("/v1/notifications/" + sent.id()).status())
                .isEqualTo(404);
    }

    @Test
    void itsRequestIdStaysTakenForItsTenantAlone() {
        Sent sent = movedNote();

        assertThat(shop.send(NOTE.formatted("Shipped")).id()).isEqualTo(sent.id());
        Api.Answer other = shop.post("/v1/notifications", NOTE.formatted("Lost"));
        assertThat(other.at("/code")).isEqualTo("request_id_reused");
        assertThat(shop.post("/v1/notifications", NOTE.formatted("Lost").replace("'name': 'Order',", ""))
                        .at("/code"))
                .isEqualTo("request_id_reused");
        assertThat(hub.count("notification")).isZero();
        hub.as("other").send(NOTE.formatted("Shipped")).await("DELIVERED");
    }

    @Test
    void oneThatCanStillSendStays() {
        shop.send(NOTE.formatted("Shipped")).await("DELIVERED");

        moveAfter(Duration.ofMinutes(30));

        assertThat(hub.count("past_notification")).isZero();
    }

    @Test
    void anErasureBlanksItsParameters() {
        UUID id = UUID.fromString(movedNote().id());
        assertThat(paramsOf(id).values()).containsEntry("text", "Shipped");

        shop.given("POST", "/v1/erasures", "{'user_id': 'sam'}");

        eventually(() -> assertThat(paramsOf(id).values()).isEmpty());
    }

    private Params paramsOf(UUID id) {
        return hub.bean(FieldEncryptor.class)
                .decrypt(
                        id,
                        hub.bean(NotificationStore.class)
                                .sharedParams(List.of(id))
                                .get(id),
                        Params.class);
    }

    @Test
    void retentionRemovesItAndFreesItsRequestId() {
        Sent sent = movedNote();

        hub.advance(Duration.ofDays(3));
        eventually(() -> assertThat(
                        hub.bean(RetentionJob.class).keepOnly(new RetentionSettings(Duration.ofDays(2), null)))
                .isTrue());

        assertThat(List.of("past_notification", "past_range", "past_request", "delivery"))
                .allMatch(table -> hub.count(table) == 0);
        assertThat(shop.send(NOTE.formatted("Shipped")).id()).isNotEqualTo(sent.id());
    }
}
