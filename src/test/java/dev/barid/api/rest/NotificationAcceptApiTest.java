package dev.barid.api.rest;

import static dev.barid.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.barid.infra.db.Database;
import dev.barid.testing.Api;
import dev.barid.testing.Crowd;
import dev.barid.testing.HubTest;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class NotificationAcceptApiTest extends HubTest {
    private static final String OTP = "'notification_type': 'auth.otp', 'template_params': {'code': '493021'}";
    private static final String TO = "'recipients': [{'phone': '" + PHONE + "'}]";

    @Test
    void fiftyRacingCopiesOfARequestMakeOneNotificationAndOneCall() {
        List<Api.Answer> answers;
        try (var callers = new Crowd(50)) {
            answers = callers.run(
                    () -> shop.post("/v1/notifications", "{'request_id': 'login-1', " + OTP + ", " + TO + "}"));
        }
        hub.settle();

        assertThat(answers)
                .extracting(Api.Answer::status, Api.Answer::text)
                .containsOnly(tuple(202, answers.get(0).text()));
        assertThat(hub.count("notification")).isOne();
        assertThat(twilio.calls()).hasSize(1);
    }

    @Test
    void aRepeatGetsTheFirstAnswerInAnyKeyOrderAndEvenAfterItsExpiry() {
        String expiry = "'expire_at': '" + hub.clock.instant().plusSeconds(60) + "'";
        Api.Answer first =
                shop.post("/v1/notifications", "{'request_id': 'r', " + expiry + ", " + OTP + ", " + TO + "}");
        hub.advance(Duration.ofMinutes(2));

        Api.Answer repeat =
                shop.post("/v1/notifications", "{" + TO + ",\n" + OTP + ", " + expiry + ", 'request_id': 'r'}");

        assertThat(repeat.status()).isEqualTo(202);
        assertThat(repeat.text()).isEqualTo(first.text());
    }

    @Test
    void aRequestIdWithAnotherBodyIsAConflictButOnlyWithinItsTenant() {
        shop.send("{'request_id': 'r', " + OTP + ", " + TO + "}");
        String other = "{'request_id': 'r', " + OTP.replace("493021", "493022") + ", " + TO + "}";

        assertThat(shop.post("/v1/notifications", other).at("/code")).isEqualTo("request_id_reused");
        assertThat(hub.as("other").post("/v1/notifications", other).status()).isEqualTo(202);
    }

    static Stream<Arguments> badRequests() {
        String order =
                "'notification_type': 'order.update', 'recipients': [{'email': 'a@example.org'}], 'template_params': {'order_id': 'A', ";
        return Stream.of(
                Arguments.of("'notification_type': 'no.such', " + TO, "notification_type: is not in the catalog"),
                Arguments.of(TO, "notification_type: is required"),
                Arguments.of("'notification_type': 'auth.otp', " + TO, "template_params.code: is required"),
                Arguments.of(OTP.replace("'493021'", "null") + ", " + TO, "template_params.code: is required"),
                Arguments.of(OTP.replace("493021", " ") + ", " + TO, "template_params.code: must not be empty"),
                Arguments.of(
                        OTP.replace("'493021'", "['1']") + ", " + TO, "template_params.code: must be a single value"),
                Arguments.of(OTP.replace("493021", "1\\u00002") + ", " + TO, "template_params.code: holds a NUL"),
                Arguments.of(
                        OTP.replace("}", ", 'cod': '1'}") + ", " + TO,
                        "template_params.cod: is not a parameter of auth.otp"),
                Arguments.of(OTP + ", " + TO + ", 'priority': 'high'", "priority: cannot be set"),
                Arguments.of(OTP + ", " + TO + ", 'colour': 'red'", "colour: is unknown"),
                Arguments.of(OTP + ", " + TO + ", 'expire_at': '2020-01-01T00:00:00Z'", "expire_at: is in the past"),
                Arguments.of(
                        OTP + ", " + TO + ", 'expire_at': '2999-01-01T00:00:00Z'",
                        "expire_at: is more than 30 days away"),
                Arguments.of(
                        OTP + ", " + TO + ", 'expire_at': '2999-01-01T00:00'",
                        "expire_at: must be an RFC 3339 instant"),
                Arguments.of(OTP + ", " + TO + ", 'template_version': 9", "template_version: must be one of: 1"),
                Arguments.of(
                        OTP + ", " + TO + ", 'request_id': '" + "r".repeat(201) + "'", "request_id: must be one line"),
                Arguments.of(OTP, "recipients: is required"),
                Arguments.of(OTP + ", 'recipients': []", "recipients: must hold from 1 to 1000"),
                Arguments.of(
                        OTP + ", 'recipients': [" + "'u',".repeat(1_000) + "'u']",
                        "recipients: must hold from 1 to 1000"),
                Arguments.of(OTP + ", 'recipients': 'u1'", "recipients: must be a list"),
                Arguments.of(
                        OTP + ", 'recipients': [{'locale': 'ms'}]",
                        "recipients[0]: needs a user_id, a phone or an email"),
                Arguments.of(OTP + ", 'recipients': ['u1', {'phone': '0740'}]", "recipients[1].phone: has too few"),
                Arguments.of(
                        OTP + ", 'recipients': [{'email': 'a@b.example\\r\\nBcc: c@d.example'}]",
                        "recipients[0].email: is not an e-mail"),
                Arguments.of(
                        OTP + ", 'recipients': [{'user_id': 'u', 'time_zone': 'Mars/Olympus'}]",
                        "recipients[0].time_zone: must be an IANA"),
                Arguments.of(
                        "'notification_type': 'plain', 'recipients': [{'user_id': 'a', 'params': {'code': '1'}}, 'b']",
                        "recipients[1]: needs params.code"),
                Arguments.of(
                        OTP.replace("493021", "1".repeat(1_600)) + ", " + TO,
                        "template_params.code: the sms body would be longer than 1600"),
                Arguments.of("'notification_type': 'echo', " + TO, "template_params.text: the sms body renders empty"),
                Arguments.of(
                        order + "'status': 'late\\r\\nBcc: x'}",
                        "template_params.status: the email subject would hold a line break"),
                Arguments.of(
                        order + "'status': 'sent', 'items': [{'name': 'Socks'}]}",
                        "template_params.items: the email text has no value for {{quantity}}"),
                Arguments.of(order + "'status': 'sent', 'items': 'Socks'}", "template_params.items: must be a list"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("badRequests")
    void badInputNamesItsFieldAndStoresNothing(String fields, String error) {
        Api.Answer answer = shop.post("/v1/notifications", "{" + fields + "}");

        assertThat(answer.status()).isEqualTo(422);
        assertThat(answer.errors()).singleElement().asString().startsWith(error);
        assertThat(hub.count("notification") + hub.count("work WHERE lane LIKE 'fanout.%'"))
                .isZero();
    }

    static Stream<String> unreadableBodies() {
        return Stream.of(
                "",
                "[]",
                "{'code': 493021x}",
                "{'a': 1, 'a': 2}",
                "{} {}",
                "{'a': 1e99999999999}",
                "{'a':".repeat(17) + "1" + "}".repeat(17));
    }

    @ParameterizedTest
    @MethodSource("unreadableBodies")
    void whatIsNoJsonObjectIsUnreadableAndIsNotQuoted(String body) {
        Api.Answer answer = shop.post("/v1/notifications", body);

        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.text()).doesNotContain("493021");
    }

    @Test
    void aBodyOverTheLimitIsRefusedFromItsLengthAlone() throws IOException {
        try (var socket = new Socket(hub.url().getHost(), hub.url().getPort())) {
            String head = """
                    POST /v1/notifications HTTP/1.1
                    Host: hub
                    Authorization: Bearer shop-key
                    Content-Length: 900000000

                    """;
            socket.getOutputStream().write(head.replace("\n", "\r\n").getBytes(UTF_8));

            assertThat(new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine())
                    .startsWith("HTTP/1.1 413");
        }
        assertThat(shop.post("/v1/notifications", " ".repeat((4 << 20) - 2) + "{}")
                        .status())
                .isEqualTo(422);
    }

    @ParameterizedTest
    @CsvSource({
        "'', auth.otp, 401",
        "wrong, auth.otp, 401",
        "reader, auth.otp, 403",
        "sender, news, 403",
        "sender, plain, 202",
        "limited, auth.otp, 403",
        "hashed, plain, 202"
    })
    void aKeyMaySendWhatItsScopesAndItsTenantAllow(String key, String type, int status) {
        Api caller = key.isEmpty() ? new Api(hub.url(), "") : hub.as(key);

        assertThat(caller.post("/v1/notifications", "{" + OTP.replace("auth.otp", type) + ", " + TO + "}")
                        .status())
                .isEqualTo(status);
    }

    @Test
    void aTenantsBulkRequestsCannotUseUpItsLoginCodes() {
        Api limited = hub.as("limited");
        String campaign = "{" + OTP.replace("auth.otp", "news") + ", " + TO + "}";
        Stream.generate(() -> campaign).limit(5).forEach(limited::send);

        Api.Answer refused = limited.post("/v1/notifications", campaign);

        assertThat(refused.status()).isEqualTo(429);
        assertThat(refused.headers().firstValue("Retry-After")).contains("12");
        limited.sendCode("plain", PHONE);
        shop.send(campaign);
        hub.advance(Duration.ofSeconds(12));
        limited.send(campaign);
    }

    @Test
    void noHeaderOfARequestComesBack() {
        Api.Answer answer =
                shop.postExactly("/v1/notifications?echo=1", "{}", "X-Echo", "1", "CamelHttpResponseCode", "200");

        assertThat(answer.status()).isEqualTo(422);
        assertThat(answer.headers().map()).doesNotContainKeys("x-echo", "echo", "authorization");
    }

    @Test
    void aRequestThatWaitsForItsCopyOnAFrozenNodeHoldsUpNoOther() throws Exception {
        String request = "{'request_id': 'stuck', " + OTP + ", " + TO + "}";
        shop.send(request.replace("stuck", "model")).await("DELIVERED");
        try (Connection frozen = hub.bean(Database.class).getConnection();
                var statement = frozen.createStatement()) {
            frozen.setAutoCommit(false);
            statement.execute("UPDATE notification SET request_id = 'stuck'");
            CompletableFuture<Api.Answer> waiting =
                    CompletableFuture.supplyAsync(() -> shop.post("/v1/notifications", request));
            eventually(() -> assertThat(
                            hub.count("pg_locks WHERE NOT granted AND waitstart < clock_timestamp() - interval '0.1s'"))
                    .isOne());

            assertThat(shop.post("/v1/notifications", request.replace("stuck", "free"))
                            .status())
                    .isEqualTo(202);
            assertThat(waiting).isNotDone();

            frozen.rollback();
            assertThat(waiting.join().status()).isEqualTo(202);
        }
        hub.settle();
        assertThat(twilio.calls()).hasSize(3);
    }
}
