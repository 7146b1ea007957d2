package dev.barid.api.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.notification.model.AttachmentStore;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class AttachmentApiTest extends HubTest {
    private static String request(String type, String attachment, String more) {
        return "{'notification_type': '%s', 'template_params': {'code': '1'}, 'recipients': [{'email': '%s'}], 'attachments': [%s]%s}"
                .formatted(type, EMAIL, attachment, more);
    }

    private static final String INVOICE =
            "{'filename': 'invoice.txt', 'content_type': 'text/plain; charset=utf-8', 'content_base64': 'VG90YWw6\\nIDEw'}";

    @Test
    void whatCouldBreakAMailIsRefused() {
        assertThat(shop.post(
                                "/v1/notifications",
                                request(
                                        "letter",
                                        "{'filename': 'a\\r\\nBcc: x', 'content_type': 'text/plain\\nX: y', 'content_base64': '*'}",
                                        ""))
                        .errors())
                .extracting(error -> error.substring(0, error.indexOf(':')))
                .containsExactly(
                        "attachments[0].filename", "attachments[0].content_type", "attachments[0].content_base64");
        assertThat(shop.post("/v1/notifications", request("plain", INVOICE, "")).errors())
                .containsExactly("attachments: needs a type that sends e-mail");
        assertThat(shop.post("/v1/notifications", request("letter", (INVOICE + ",").repeat(10) + INVOICE, ""))
                        .errors())
                .containsExactly("attachments: may hold up to 10 files");
    }

    @Test
    void attachmentsAreEncryptedAndAreDeletedWhenTheNotificationHasExpired() {
        shop.send(request("chain", INVOICE, "")).await("SUPPRESSED no_address", "PROVIDER_ACCEPTED");
        AttachmentStore attachments = hub.bean(AttachmentStore.class);

        attachments.removeExpired();
        assertThat(hub.count("attachment WHERE position('invoice' IN files) = 0"))
                .isOne();

        hub.advance(Duration.ofMinutes(121));
        attachments.removeExpired();
        assertThat(hub.count("attachment")).isZero();
    }

    @Test
    void erasingThemCancelsTheMailThatWouldLackThem() {
        Sent sent = shop.send(request(
                "letter", INVOICE, ", 'schedule_at': '" + hub.clock.instant().plusSeconds(60) + "'"));

        assertThat(hub.as("other")
                        .delete("/v1/notifications/" + sent.id() + "/attachments")
                        .status())
                .isEqualTo(404);
        assertThat(hub.count("attachment")).isOne();
        assertThat(shop.delete("/v1/notifications/" + sent.id() + "/attachments")
                        .at("/state"))
                .isEqualTo("CANCELLED");

        sent.await("SUPPRESSED cancelled");
        assertThat(hub.count("attachment")).isZero();
    }
}
