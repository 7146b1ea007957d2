package dev.barid.api.web;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.infra.input.JsonBody;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.SlowRequest;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bodies that are slow, come in pieces, or are too large, on both ports. */
class RequestBodyTest extends HubTest {
    private static final String KEY = "Authorization: Bearer shop-key";
    private static final String CODE =
            "{'notification_type': 'plain', 'template_params': {'code': '1'}, 'recipients': [{'phone': '%s'}]}"
                    .formatted(PHONE)
                    .replace('\'', '"');

    private final List<SlowRequest> opened = new ArrayList<>();

    @AfterEach
    void hangUp() {
        opened.forEach(SlowRequest::close);
    }

    @CanIgnoreReturnValue
    private SlowRequest begin(URI server, String call, int length, String... headers) {
        opened.add(SlowRequest.awaitingBody(server, call, length, headers));
        return opened.get(opened.size() - 1);
    }

    private int inPieces(URI server, String call, String body, String... headers) {
        return begin(server, call, body.length(), headers)
                .send(body.substring(0, 1))
                .send(body.substring(1))
                .status();
    }

    @Test
    @Tag("slow")
    void slowSendersShutNobodyOutAndAreCutOffAtTheirDeadline() {
        for (int sender = 0; sender < 300; sender++) {
            begin(hub.url(), "POST /webhooks/twilio", 1_000).send("x");
            begin(hub.url(), "POST /v1/notifications", 1_000).send("x");
            begin(hub.managementUrl(), "POST /console/login", 1_000).send("x");
        }

        shop.sendCode("plain", PHONE).await("DELIVERED");
        assertThat(hub.admin().get("/admin/v1/lanes").status()).isEqualTo(200);

        hub.clock.advance(Duration.ofSeconds(16));
        assertThat(opened).extracting(SlowRequest::status).containsOnly(408);
    }

    @Test
    void anUploadThatTricklesAfterItsBeginningIsCutOffToo() {
        String rows = "phone\n" + (PHONE + "\n").repeat(20_000);
        SlowRequest upload =
                begin(hub.url(), "POST /v1/audiences", 2 * rows.length(), KEY).send(rows);

        eventually(() -> {
            hub.clock.advance(Duration.ofSeconds(16));
            assertThat(upload.isAnswered() || upload.send("\n").isAnswered()).isTrue();
        });

        assertThat(upload.status()).isEqualTo(408);
    }

    @Test
    void aBodyInPiecesIsTakenAsAWholeOneIs() {
        assertThat(inPieces(hub.url(), "POST /v1/notifications", CODE, KEY)).isEqualTo(202);
        try (var chunked = new SlowRequest(hub.url(), "POST /v1/notifications", KEY, "Transfer-Encoding: chunked")) {
            chunked.send("%x\r\n%s\r\n".formatted(CODE.length(), CODE)).send("0\r\n\r\n");
            assertThat(chunked.status()).isEqualTo(202);
        }
        eventually(() -> assertThat(twilio.calls()).hasSize(2));
    }

    @Test
    void aBodyMayComeWithItsHeadersInWholeOrInPart() {
        List<String> headers = List.of(KEY, "Content-Length: " + CODE.length(), "Expect: 100-continue");
        for (int early : List.of(CODE.length(), 10)) {
            try (var request =
                    new SlowRequest(hub.url(), "POST /v1/notifications", headers, CODE.substring(0, early))) {
                assertThat(request.status()).isEqualTo(100);
                assertThat(request.send(CODE.substring(early)).status()).isEqualTo(202);
            }
        }
        eventually(() -> assertThat(twilio.calls()).hasSize(2));
    }

    @Test
    void aBodyThatStopsAfterWhatCameWithItsHeadersIsCutOff() {
        try (var request = new SlowRequest(hub.url(), "POST /webhooks/twilio", List.of("Content-Length: 100"), "x")) {
            eventually(() -> {
                hub.clock.advance(Duration.ofSeconds(16));
                assertThat(request.isAnswered()).isTrue();
            });
            assertThat(request.status()).isEqualTo(408);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"a%2F..%2Fb", "a%5Cb", "100%25", "a%3Bb", "a%3Fb", "a+b", "gr%C3%BC%C3%9Fe"})
    void itsPathKeepsItsEscapes(String user) {
        assertThat(inPieces(hub.url(), "PUT /v1/users/" + user, "{\"locale\": \"de\"}", KEY))
                .isEqualTo(200);

        assertThat(shop.unchecked("GET", "/v1/users/" + user, "").at("/locale")).isEqualTo("de");
    }

    @Test
    void itStillNeedsItsKeyItsLoginAndItsFormsToken() {
        String pause = "{\"class\": \"bulk\"}";
        String form = "Content-Type: application/x-www-form-urlencoded";

        assertThat(inPieces(hub.url(), "POST /v1/notifications", CODE)).isEqualTo(401);
        assertThat(inPieces(hub.managementUrl(), "POST /admin/v1/pause", pause)).isEqualTo(401);
        assertThat(inPieces(hub.managementUrl(), "POST /console/login", "username=admin&password=admin-password", form))
                .isEqualTo(403);
        assertThat(inPieces(
                        hub.managementUrl(),
                        "POST /admin/v1/pause",
                        pause,
                        "Authorization: " + hub.admin().authorization()))
                .isEqualTo(200);
    }

    @Test
    void aBodyOfTooManyValuesIsRefusedBeforeItIsParsed() {
        Api.Answer answer = shop.post("/v1/notifications", "{'recipients': [" + "{},".repeat(300_000) + "{}]}");

        assertThat(answer.status()).isEqualTo(413);
        assertThat(answer.at("/detail")).contains("500,000 values");
    }

    @Test
    void aBodyThatIsAnnouncedAsTooLargeIsRefusedUnsent() {
        assertThat(begin(hub.url(), "POST /webhooks/twilio", JsonBody.MAX_BYTES + 1)
                        .status())
                .isEqualTo(413);
    }
}
