package dev.barid.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.Api;
import dev.barid.testing.Sent;
import dev.barid.testing.TestHub;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class StepsTest extends WorkflowTestBase {
    private static final String UNLESS_READ =
            "[{send: [inbox]}, {wait: 30m, until: read}, {send: [email], unless: read}]";
    private static final String REMINDER = "[{wait: 1h}, {send: [inbox]}]";
    private static final String SAM = "'recipients': [{'user_id': 'sam', 'email': '" + EMAIL + "'}]";

    @Test
    void anUnreadMessageIsFollowedByAMailWhenTheWaitIsOver() {
        define(UNLESS_READ);
        String wakesAt = inMinutes(30);
        Sent sent = send(SAM).await("DELIVERED");

        advance(29);
        assertThat(sent.state()).isEqualTo("RUNNING");
        assertThat(sent.outcomes()).containsExactly("ran", "waiting", "pending");
        assertThat(sent.run().path("wakes_at").asString()).isEqualTo(wakesAt);
        assertThat(smtp.calls()).isEmpty();

        advance(1);
        sent.await("DELIVERED", "PROVIDER_ACCEPTED").awaitState("DONE");
        assertThat(sent.run().at("/steps/2/reason").asString())
                .isEqualTo("It made its messages, as no earlier message is known to have been read.");
        assertThat(sent.run().at("/steps/2/delivery_ids/0"))
                .isEqualTo(sent.deliveries().get(1).path("delivery_id"));
    }

    @Test
    void aReadEndsTheWaitAtOnceAndSkipsTheMail() {
        define(UNLESS_READ);
        Sent sent = send(SAM);

        readInboxOf("sam");

        assertThat(sent.state()).isEqualTo("DONE");
        assertThat(sent.run().path("steps").findValuesAsString("reason"))
                .containsExactly(
                        "It made its messages.",
                        "It ended early, as an earlier message was read.",
                        "It was skipped, as an earlier message was read.");
        advance(30);
        assertThat(smtp.calls()).isEmpty();
    }

    @Test
    void aTypeThatOnlySendsOnceMakesNoRun() {
        define("[{send: [inbox]}]");

        assertThat(send(SAM).await("DELIVERED").runs()).isEmpty();
    }

    @Test
    void aStepHasItsOwnTemplatesAndIsNoDuplicateOfAnEarlierStep() {
        define("[{send: [inbox]}, {wait: 1h}, {send: [inbox], template: again}]", "dedupe_window: 1d");
        send(SAM);

        advance(60);

        assertThat(inboxOf("sam")).containsExactly("Kim liked bike", "Again: Kim liked bike");
    }

    @Test
    void aStepThatItsParameterSkipsTakesNoTime() {
        define("[{wait: 1h, unless: params.urgent}, {send: [inbox]}]");

        send("'recipients': [{'user_id': 'sam', 'params': {'urgent': true}}, 'kim']");

        assertThat(List.of(inboxOf("sam"), inboxOf("kim"))).map(List::size).containsExactly(1, 0);
        advance(60);
        assertThat(inboxOf("kim")).hasSize(1);
    }

    @Test
    void aSendThatAsksAboutFailureWaitsForTheOutcome() {
        define("[{send: [sms]}, {send: [email], if: failed}]");

        send("'recipients': [" + withEmail(twilio.recipientFor(ForcedOutcome.UNDELIVERED)) + "]")
                .await("FAILED_PERMANENT rejected", "PROVIDER_ACCEPTED");
        send("'recipients': [{'email': 'kim@example.org'}]").await("SUPPRESSED no_address", "PROVIDER_ACCEPTED");
        Sent arrived = send("'recipients': [" + withEmail(PHONE) + "]").await("DELIVERED");

        arrived.awaitState("DONE");
        assertThat(arrived.outcomes()).containsExactly("ran", "skipped");
    }

    @Test
    void anOptOutIsNoFailureThatAnotherChannelMayGetAround() {
        define("[{send: [sms]}, {send: [email], if: failed}]");
        shop.given("POST", "/v1/consents", "{'phone': '" + PHONE + "', 'channel': 'sms', 'granted': false}");

        Sent sent = send("'recipients': [" + withEmail(PHONE) + "]");

        sent.awaitState("DONE");
        assertThat(sent.states()).containsExactly("SUPPRESSED opted_out");
    }

    @Test
    void consentAndAddressesAreReadWhenAStepSends() {
        define("[{wait: 1h}, {send: [email]}]");
        shop.put("/v1/users/sam", "{'email': 'old@example.org'}");
        shop.put("/v1/users/kim", "{'email': 'kim@example.org'}");
        Sent sent = send("'recipients': ['sam', 'kim']");

        shop.put("/v1/users/sam", "{'email': 'new@example.org'}");
        shop.given("POST", "/v1/consents", "{'user_id': 'kim', 'granted': false}");
        advance(60);

        sent.await("PROVIDER_ACCEPTED", "SUPPRESSED opted_out");
        assertThat(smtp.calls()).extracting(MessageCall::to).containsExactly("new@example.org");
    }

    /** The hold is longer than the wait, or shorter. */
    @ParameterizedTest
    @ValueSource(strings = {"22:00", "07:45"})
    void aWaitStartsWhenQuietHoursLetTheMessageBeforeItGo(LocalTime sentAt) {
        define("[{send: [email]}, {wait: 30m}, {send: [sms], unless: read}]");
        ZoneId india = ZoneId.of("Asia/Kolkata");
        hub.advanceTo(sentAt, india);
        Sent sent = hub.as("night").send("{'notification_type': 'flow', 'recipients': [" + withEmail(PHONE) + "]}");

        advance(10);
        hub.advanceTo(LocalTime.of(7, 59), india);
        Stream.of(11, 29).forEach(this::advance);
        sent.await("PROVIDER_ACCEPTED");
        assertThat(sent.run().path("state").asString()).isEqualTo("WAITING");

        advance(1);
        sent.await("PROVIDER_ACCEPTED", "DELIVERED");
    }

    @Test
    void aRunKeepsTheStepsThatItWasAcceptedWith() throws IOException {
        define(REMINDER);
        send(SAM);

        types.restore();
        advance(60);

        assertThat(inboxOf("sam")).containsExactly("Kim liked bike");
    }

    @Test
    void aStepThatTheHubGetsToLateSaysSoAndExpiresByWhenItWasDue() {
        define(REMINDER, "ttl: 2h");
        String due = inMinutes(60);
        Sent late = send(SAM);
        advance(170);
        Sent tooLate = send(SAM);
        advance(180);

        late.await("DELIVERED");
        assertThat(late.run().at("/steps/1/due_at").asString()).isEqualTo(due);
        assertThat(Instant.parse(late.run().at("/steps/1/at").asString()))
                .isEqualTo(Instant.parse(due).plus(Duration.ofMinutes(110)));
        assertThat(tooLate.run().path("state").asString()).isEqualTo("EXPIRED");
        assertThat(tooLate.outcomes()).containsOnly("not_reached");
    }

    @Test
    void aRequestsExpiryEndsItsRun() {
        define(REMINDER);
        Sent sent = send(SAM + ", 'expire_at': '" + inMinutes(10) + "'");

        advance(10);

        assertThat(sent.run().path("state").asString()).isEqualTo("EXPIRED");
        assertThat(sent.state()).isEqualTo("DONE");
    }

    @Test
    void aScheduledRequestStartsItsRunAtItsTime() {
        define(REMINDER);
        send(SAM + ", 'schedule_at': '" + inMinutes(60) + "'");

        advance(119);
        assertThat(inboxOf("sam")).isEmpty();
        advance(1);
        assertThat(inboxOf("sam")).hasSize(1);
    }

    @Test
    void aPauseHoldsARunAtItsStepUntilTheResume() {
        define(REMINDER);
        Sent sent = send(SAM);

        sent.steer("pause");
        advance(90);
        assertThat(sent.run().path("state").asString()).isEqualTo("PAUSED");
        assertThat(sent.deliveries()).isEmpty();

        sent.steer("resume");
        sent.await("DELIVERED").awaitState("DONE");
    }

    @Test
    void aCampaignCountsItsFirstSendAheadAndItsLaterOnesAsTheyAreMade() {
        define("[{send: [inbox]}, {wait: 1h}, {send: [inbox], template: again, unless: read}]");
        Sent sent = send("'audience_id': '" + audienceOf(120) + "', 'schedule_at': '" + inMinutes(1) + "'");
        assertThat(sent.counts()).isEqualTo(Map.of("PLANNED", 120));

        advance(1);
        readInboxOf("u7");
        assertThat(sent.state()).isEqualTo("RUNNING");
        advance(60);

        assertThat(sent.counts()).isEqualTo(Map.of("DELIVERED", 238, "READ", 1));
        assertThat(sent.state()).isEqualTo("DONE");
        String cursor = shop.get("/v1/notifications/" + sent.id() + "/runs").at("/next_cursor");
        assertThat(shop.get("/v1/notifications/" + sent.id() + "/runs?cursor=" + cursor)
                        .at("/data/0/row"))
                .isEqualTo("102");
    }

    @Test
    void aSecretIsWipedAfterTheLastStepThatUsesIt() {
        types.define("flow", """
                class: transactional
                ttl: 10m
                params: {code: {secret: true}}
                steps: [{wait: 1m}, {send: [sms]}, {wait: 1d}, {send: [email]}]
                templates: {1: {sms: {body: "Code {{code}}"}, email: {subject: Hi, text: "Was that you?"}}}
                """);
        Sent sent = shop.sendCode("flow", withEmail(PHONE));
        assertThat(columnsHolding(TestHub.CODE)).containsExactly("run.recipient");

        advance(1);
        sent.await("DELIVERED");
        assertThat(twilio.calls()).extracting(MessageCall::text).containsExactly("Code " + TestHub.CODE);
        assertThat(columnsHolding(TestHub.CODE)).isEmpty();

        hub.advance(Duration.ofDays(1));
        sent.await("DELIVERED", "PROVIDER_ACCEPTED");

        shop.sendCode("flow", PHONE).steer("pause");
        Stream.of(1, 9).forEach(this::advance);
        assertThat(columnsHolding(TestHub.CODE))
                .as("after a pause as long as the ttl")
                .isEmpty();
    }

    @Test
    void anExemptionFromOptOutsShowsInTheRun() {
        types.define("flow", """
                class: transactional
                exempt_from: [opt_out]
                steps: [{wait: 1m}, {send: [inbox]}]
                templates: {1: {inbox: {body: Hi}}}
                """);
        Sent sent = send(SAM);

        advance(1);

        assertThat(sent.run().at("/steps/1/reason").asString()).endsWith("The type is exempt from opt-outs.");
    }

    @Test
    void anErasureCancelsOnePersonsRunAndLeavesWhatTheOthersNeed() {
        define("[{send: [inbox], if: params.urgent}, {wait: 1h}, {send: [inbox]}]");
        Sent shared = send(
                "'template_params': {'what': 'tandem'}, 'recipients': [{'user_id': 'samantha', 'params': {'urgent': true}}, 'kim']");
        like("samantha", "Kim", "unicycle");

        erase("samantha");

        assertThat(columnsHolding("samantha", "unicycle")).isEmpty();
        assertThat(shared.runs())
                .extracting(run -> run.path("state").asString())
                .containsExactly("CANCELLED", "WAITING");
        advance(60);
        assertThat(inboxOf("kim")).containsExactly("Kim liked tandem");
    }

    @Test
    void aTenantHearsOfEachRunsEnd() {
        define(REMINDER);
        Api told = hub.as("told");
        told.send("{'notification_type': 'flow', 'request_id': 'kept', 'recipients': ['sam']}");
        told.send("{'notification_type': 'flow', 'request_id': 'dropped', 'recipients': ['sam']}")
                .steer("cancel");

        advance(60);

        assertThat(hub.receiver.posts())
                .map(post -> post.json().path("type").asString() + " "
                        + post.json().at("/data/request_id").asString(""))
                .filteredOn(event -> event.startsWith("run."))
                .containsExactlyInAnyOrder("run.done kept", "run.cancelled dropped");
    }

    @Test
    void aPreviewPlaysTheStepsAgainstAMadeUpClockAndStoresNothing() {
        define(
                "[{digest: {at: '0 9 * * MON', keep: 2}}, {send: [inbox]}, {wait: 30m, until: read}, {send: [email], unless: read}]");
        String request =
                "{'notification_type': 'flow', 'simulate': {'start': '2027-03-26T12:00:00Z', 'time_zone': 'Europe/Berlin', 'events': 12%s}}";

        JsonNode unread =
                shop.post("/v1/previews", request.formatted("")).json().path("steps");
        JsonNode read = shop.post("/v1/previews", request.formatted(", 'read_after': '10m'"))
                .json()
                .path("steps");

        assertThat(unread.findValuesAsString("at"))
                .containsExactly(
                        "2027-03-29T07:00:00Z", "2027-03-29T07:00:00Z", "2027-03-29T07:30:00Z", "2027-03-29T07:30:00Z");
        assertThat(unread.at("/3/channels/email/text").asString()).isEqualTo("12 for bike: Kim Kim");
        assertThat(read.findValuesAsString("outcome")).containsExactly("ran", "ran", "ran", "skipped");
        assertThat(read.at("/2/at").asString()).isEqualTo("2027-03-29T07:10:00Z");
        assertThat(hub.count("notification") + hub.count("run")).isZero();
    }

    @Test
    void aDryRunForecastsTheFirstSend() {
        define("[{wait: 1h}, {send: [inbox], template: again}, {wait: 1h}, {send: [email]}]");

        Api.Answer answer = shop.post("/v1/notifications?dry_run=true", "{'notification_type': 'flow', " + SAM + "}");

        assertThat(answer.json().path("would_send")).hasToString("{\"inbox\":1}");
        assertThat(answer.at("/sample/inbox/body")).isEqualTo("Again: Kim liked bike");
    }
}
