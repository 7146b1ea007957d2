package dev.barid;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.db.DatabaseLogin;
import dev.barid.infra.embedded.EmbeddedPostgres;
import dev.barid.infra.input.JsonBody;
import dev.barid.testing.Api;
import dev.barid.testing.BaridProcess;
import dev.barid.testing.Crowd;
import dev.barid.testing.JmsProducer;
import dev.barid.testing.Sent;
import dev.barid.testing.SlowRequest;
import dev.barid.testing.TestHub;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** The jar with the 512 MB of heap that the manual states, under requests that would each fill it many times over. */
class SmallHeapIT {
    /** 565 KB, which is about 8 MB once it is parsed. */
    private static final String ITEMS = String.join(
            ",",
            Collections.nCopies(
                    1_000,
                    IntStream.range(0, 55)
                            .mapToObj("'k%d':'x'"::formatted)
                            .collect(joining(",", "{'name':'x','quantity':'1',", "}"))));

    private static final TestHub FILES = new TestHub();
    private static final Map<String, String> VARIABLES = new HashMap<>(TestHub.variablesFor(FILES.simulator));
    private static final Api SHOP =
            Api.tenant(URI.create("http://127.0.0.1:" + VARIABLES.get("SERVER_PORT")), "shop-key");
    private static BaridProcess hub;

    private final List<SlowRequest> opened = new ArrayList<>();

    @BeforeAll
    static void serve() throws IOException {
        VARIABLES.put("JAVA_TOOL_OPTIONS", "-Xmx512m -XX:+ExitOnOutOfMemoryError");
        hub = new BaridProcess(VARIABLES, "serve", "--home", FILES.home.root().toString()).await("Barid is ready");
    }

    @AfterEach
    void aCodeStillGoesOutAndItsReceiptComesIn() {
        try {
            SHOP.sendCode("plain", "+447400123456").await("DELIVERED");
        } finally {
            opened.forEach(SlowRequest::close);
        }
    }

    @AfterAll
    static void stop() throws IOException {
        hub.close();
        // A hub that ran out of memory has left its database running.
        EmbeddedPostgres.start(FILES.home).close();
        FILES.close();
    }

    private static String order(String items, String more) {
        return "{'notification_type': 'order.update', 'template_params': {'order_id': '7', 'status': 'paid', 'items': [%s]},"
                        .formatted(items)
                + "'recipients': [{'email': 'sam@example.org'}], " + more + "}";
    }

    @Test
    void aHundredLargeRequestsThatAreAllDueAtAStartAreSent() throws Exception {
        String request = order(ITEMS, "'schedule_at': '" + Instant.now().plus(Duration.ofDays(1)) + "'");
        List<Sent> sent = Stream.generate(() -> SHOP.send(request)).limit(100).toList();
        hub.close();
        bringSchedulesForwardByADay();

        serve();

        sent.forEach(one -> one.await("PROVIDER_ACCEPTED"));
    }

    /** The clock of another process cannot be moved. */
    private static void bringSchedulesForwardByADay() throws IOException {
        try (var postgres = EmbeddedPostgres.start(FILES.home)) {
            DatabaseLogin login = postgres.login();
            JdbcClient.create(new DriverManagerDataSource(
                            login.url(), login.username(), login.password().value()))
                    .sql(
                            "UPDATE campaign SET due_at = due_at - interval '1 day'; UPDATE campaign_cursor SET start = start - interval '1 day'")
                    .update();
        }
    }

    @Test
    void ofManyLargeRequestsAtOnceEachIsSentOrToldToComeAgain() {
        String file = Base64.getEncoder().encodeToString(new byte[2_900_000]);
        String request = order("", "'attachments': [{'filename': 'a.pdf', 'content_base64': '" + file + "'}]");

        try (var crowd = new Crowd(32)) {
            List<Api.Answer> answers = crowd.run(() -> SHOP.post("/v1/notifications", request));

            assertThat(answers).extracting(Api.Answer::status).contains(202).isSubsetOf(202, 503);
            answers.stream()
                    .filter(answer -> answer.status() == 202)
                    .forEach(answer -> new Sent(SHOP, answer.at("/notification_id")).await("PROVIDER_ACCEPTED"));
        }
    }

    @Test
    void largeJmsMessagesTakeTurnsAndAreAllAccepted() throws JMSException {
        try (var producer = new JmsProducer(Integer.parseInt(VARIABLES.get("BARID_BROKER_PORT")), "shop", "shop-key")) {
            for (int index = 0; index < 5; index++) {
                producer.send(producer.text(
                        order(ITEMS, "'request_id': 'jms" + index + "'").replace('\'', '"')));
            }

            for (int index = 0; index < 5; index++) {
                new Sent(SHOP, producer.nextReply().at("/notification_id")).await("PROVIDER_ACCEPTED");
            }
        }
    }

    @Test
    void unfinishedWebhooksAreDroppedToMakeRoom() {
        String nearlyAll = "x".repeat(JsonBody.MAX_BYTES - 1);

        for (int sender = 0; sender < 128; sender++) {
            opened.add(SlowRequest.awaitingBody(SHOP.url(), "POST /webhooks/twilio", JsonBody.MAX_BYTES)
                    .send(nearlyAll));
        }

        assertThat(opened.get(0).status()).isEqualTo(503);
    }

    @Test
    void theStatedThousandStreamsAreTakenAndTooManyAreRefused() {
        int status;
        do {
            opened.add(new SlowRequest(
                    SHOP.url(), "GET /v1/users/u" + opened.size() + "/inbox/stream", "Authorization: Bearer shop-key"));
            status = opened.get(opened.size() - 1).status();
        } while (status == 200 && opened.size() < 2_000);

        assertThat(status).isEqualTo(503);
        assertThat(opened).hasSizeGreaterThan(1_000);
    }
}
