package dev.barid.retention.erasure;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.app.jobs.JobScheduler;
import dev.barid.audience.AudienceStore;
import dev.barid.audience.AudienceWriter;
import dev.barid.catalog.template.Params;
import dev.barid.delivery.search.DeliverySearchStore;
import dev.barid.notification.model.AudienceMember;
import dev.barid.recipient.Contact;
import dev.barid.recipient.IdentityHasher;
import dev.barid.retention.DatabaseContents;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.core.tracking.TrackingSimulator;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.Shipped;
import dev.barid.testing.TestHub;
import dev.barid.testing.TwilioCallbacks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ErasureTest extends HubTest {

    private static final String USER = "sam-the-user";
    private static final String DIGITS = PHONE.substring(1);
    private static final String BYSTANDER = "+447400999999";
    private static final String NUMBER = "1ZX00T570300004219";
    private static final String SAM = "{'phone': '" + PHONE + "', 'email': '" + EMAIL + "'}";

    private final Api told = hub.as("told");
    private final DatabaseContents databaseContents = new DatabaseContents(hub);

    private String accept(Api tenant, String who) {
        Api.Answer answer = tenant.post("/v1/erasures", who);
        assertThat(answer.status()).as(answer.text()).isEqualTo(202);
        return answer.headers().firstValue("Location").orElseThrow();
    }

    private void awaitDone(Api tenant, String erasure) {
        eventually(() -> {
            hub.bean(ErasureProcessor.class).advance();
            assertThat(tenant.get(erasure).at("/state")).isEqualTo("DONE");
        });
        hub.clock.advance(Duration.ofSeconds(1));
    }

    private void erase(Api tenant, String who) {
        awaitDone(tenant, accept(tenant, who));
    }

    private String inAnHour() {
        return "'schedule_at': '" + hub.clock.instant().plus(Duration.ofHours(1)) + "'";
    }

    private static String offerTo(String audience, String more) {
        return "{'notification_type': 'offer', 'audience_id': '" + audience + "'" + more + "}";
    }

    private String[] tracesOfSam(String... more) {
        IdentityHasher hasher = hub.bean(IdentityHasher.class);
        return Stream.concat(
                        Stream.of(
                                USER,
                                DIGITS,
                                "example.org",
                                hasher.ofUser(USER),
                                hasher.ofAddress(PHONE),
                                hasher.ofAddress(EMAIL)),
                        Stream.of(more))
                .toArray(String[]::new);
    }

    /** A delivery that was sent keeps its address's hash, encrypted, for an opt-out that a late receipt may bring. */
    private void assertOnlyHashesForConsentAreLeft(String[] traces) {
        assertThat(databaseContents.columnsHolding(traces))
                .containsExactly("consent.subject", "delivery.erased_address_hash");
        assertThat(databaseContents.columnsHolding(
                        USER,
                        DIGITS,
                        "example.org",
                        hub.bean(IdentityHasher.class).ofUser(USER)))
                .isSubsetOf("consent.subject");
    }

    @Test
    void noColumnHoldsATraceOfAnErasedUserButTheHashesOfConsent() throws Exception {
        hub.receiver.answerWith(503, 7_200);
        told.given("PUT", "/v1/users/" + USER, SAM);
        told.given("PUT", "/v1/users/" + USER + "/devices/samstoken", "{'platform': 'apns'}");
        String recipients = "'recipients': ['" + USER + "']";
        Sent past = told.send(
                        "{'notification_type': 'echo', 'template_params': {'text': 'Samantha'}, " + recipients + "}")
                .await("DELIVERED");
        told.send("{'notification_type': 'note', 'template_params': {'text': 'Samantha'}, " + recipients + "}")
                .await("DELIVERED");
        told.send(
                        "{'notification_type': 'letter', 'attachments': [{'filename': 'Samantha.pdf', 'content_base64': 'AA=='}], "
                                + recipients + "}")
                .await("PROVIDER_ACCEPTED");
        Sent scheduled = told.send(
                "{'notification_type': 'offer', 'template_params': {'firstName': 'Samantha', 'voucher': 'Samantha'}, "
                        + recipients + ", " + inAnHour() + "}");
        Sent campaign = told.send(offerTo(
                told.audienceOf("phone,firstName\n" + PHONE + ",Samantha\n" + BYSTANDER + ",Kim\n"),
                ", " + inAnHour()));
        Shipped shipped = Shipped.send(
                        told,
                        NUMBER,
                        ", 'user_id': '" + USER
                                + "', 'params': {'first_name': 'Samantha'}, 'destination_postal_code': 'N1 9GU'")
                .await("REGISTERED");
        hub.clock.advance(Duration.ofSeconds(1));
        hub.simulator.track17().scan(NUMBER, TrackingSimulator.Stage.IN_TRANSIT, hub.clock.instant());
        shipped.awaitStatus("IN_TRANSIT");
        text("SM1", "+15005550006", "Samantha here");
        TwilioCallbacks.post(
                hub.url().resolve("/webhooks/twilio"),
                Map.of("MessageSid", "SM2", "MessageStatus", "delivered", "To", PHONE));
        String[] traces = tracesOfSam("Samantha", "samstoken", "N1 9GU");
        var unsplit = new ArrayList<Sent>();

        hub.withRouteStopped("fanout.normal", () -> {
            // Over ten recipients, or the request would be split as it is accepted.
            unsplit.add(
                    told.send("{'notification_type': 'echo', 'template_params': {'text': 'Samantha'}, 'recipients': ["
                            + String.join(", ", Collections.nCopies(11, SAM)) + "]}"));
            assertThat(databaseContents.columnsHolding(traces))
                    .contains(
                            "profile.contact",
                            "device.device",
                            "delivery.addressee",
                            "delivery.other_hashes",
                            "delivery_event.raw",
                            "notification.params",
                            "notification.addressees",
                            "attachment.files",
                            "inbox_message.content",
                            "audience_chunk.members",
                            "shipment.recipient",
                            "parcel.destination",
                            "shipment.destination",
                            "work.data",
                            "work.payload",
                            "unmatched_event.event");

            Api.Answer answer = told.delete("/v1/users/" + USER);
            assertThat(answer.status()).isEqualTo(204);
            awaitDone(told, answer.headers().firstValue("Location").orElseThrow());

            assertOnlyHashesForConsentAreLeft(traces);
            assertThat(hub.count("timeline")).isZero();
        });

        unsplit.get(0).await(Collections.nCopies(11, "SUPPRESSED cancelled").toArray(String[]::new));
        hub.advance(Duration.ofHours(1));
        scheduled.await("SUPPRESSED cancelled");
        campaign.await("SUPPRESSED cancelled", "DELIVERED");
        assertThat(campaign.counts()).isEqualTo(Map.of("SUPPRESSED", 1, "DELIVERED", 1));
        assertThat(past.counts()).isEqualTo(Map.of("DELIVERED", 1));
        hub.simulator.track17().scan(NUMBER, TrackingSimulator.Stage.DELIVERED, hub.clock.instant());
        assertThat(shipped.awaitStatus("DELIVERED").json().path("notification_ids"))
                .isEmpty();
        assertThat(twilio.callsTo(PHONE)).hasSize(1);
        assertOnlyHashesForConsentAreLeft(traces);
    }

    @Test
    void aGuestIsFoundByAnAddressThatNoMessageWentToAndWhatWaitsIsCancelled() {
        Sent past = shop.sendCode("chain", SAM, BYSTANDER).await("DELIVERED", "DELIVERED");
        hub.admin().given("POST", "/admin/v1/pause", "{'tenant': 'shop'}");
        Sent waiting = shop.sendCode("chain", SAM, BYSTANDER).await("PLANNED", "PLANNED");
        Shipped.send(shop, NUMBER, ", 'recipient': " + SAM);

        erase(shop, "{'email': 'Sam@Example.org'}");

        assertThat(waiting.states()).containsExactly("SUPPRESSED cancelled", "PLANNED");
        assertOnlyHashesForConsentAreLeft(tracesOfSam());
        hub.admin().given("POST", "/admin/v1/resume", "{'tenant': 'shop'}");
        waiting.await("SUPPRESSED cancelled", "DELIVERED");
        assertThat(past.counts()).isEqualTo(Map.of("DELIVERED", 2));
        assertThat(twilio.callsTo(BYSTANDER))
                .hasSize(2)
                .allMatch(call -> call.text().contains(TestHub.CODE));
    }

    @Test
    void optOutsHoldThroughALaterImportAndSomeoneWhoComesBackIsNotErasedAgain() {
        shop.given("PUT", "/v1/users/" + USER, SAM);
        shop.given("PUT", "/v1/users/" + USER + "/preferences", "{'opt_outs': [{'notification_type': 'offer'}]}");
        String erasure = accept(shop, "{'phone': '07400 123456'}");
        assertThat(shop.get("/v1/users/" + USER).status()).isEqualTo(404);

        hub.clock.advance(Duration.ofSeconds(1));
        Sent back = shop.sendCode("plain", "{'user_id': '" + USER + "', 'phone': '" + PHONE + "'}");
        String audience = shop.audienceOf("user_id,phone,firstName\nanother-id," + PHONE + ",Sam\n");
        awaitDone(shop, erasure);

        shop.send(offerTo(audience, "")).await("SUPPRESSED opted_out");
        assertThat(back.await("DELIVERED").delivery().path("user_id").asString())
                .isEqualTo(USER);
    }

    @Test
    void anotherTenantsDataAndAnotherUserOfTheSamePhoneAreUntouched() {
        Api other = hub.as("other");
        shop.given("PUT", "/v1/users/" + USER, SAM);
        shop.given("PUT", "/v1/users/kim", "{'phone': '" + PHONE + "'}");
        other.given("PUT", "/v1/users/" + USER, SAM);
        Sent othersPast = other.sendCode("plain", "'" + USER + "'").await("DELIVERED");
        Sent others = other.send(offerTo(other.audienceOf("user_id,firstName\n" + USER + ",Sam\n"), ", " + inAnHour()));
        Sent kims = shop.send(
                offerTo(shop.audienceOf("user_id,phone,firstName\nkim," + PHONE + ",Kim\n"), ", " + inAnHour()));
        Shipped own = Shipped.send(shop, NUMBER, ", 'user_id': '" + USER + "'");
        Shipped shared =
                Shipped.send(other, NUMBER, ", 'user_id': '" + USER + "', 'destination_postal_code': 'N1 9GU'");

        String erasure = accept(shop, "{'user_id': '" + USER + "'}");
        awaitDone(shop, erasure);
        hub.advance(Duration.ofHours(1));

        others.await("DELIVERED");
        kims.await("DELIVERED");
        assertThat(othersPast.delivery().path("user_id").asString()).isEqualTo(USER);
        assertThat(List.of(own.at("user_id"), shared.at("user_id"))).containsExactly("", USER);
        assertThat(databaseContents.columnsHolding("N1 9GU")).containsExactly("shipment.destination");
        assertThat(other.get("/v1/users/" + USER).at("/email")).isEqualTo(EMAIL);
        assertThat(other.get(erasure).status()).isEqualTo(404);
    }

    @Test
    void aReceiptThatComesAfterwardsCountsAndLeavesNoAddress() {
        String phone = twilio.recipientFor(ForcedOutcome.NO_RECEIPT);
        Sent sent = shop.sendCode("plain", phone).await("PROVIDER_ACCEPTED");
        erase(shop, "{'phone': '" + phone + "'}");
        MessageCall call = twilio.calls().get(0);

        TwilioCallbacks.post(
                TwilioCallbacks.urlOf(call),
                Map.of(
                        "MessageSid",
                        call.messageId(),
                        "MessageStatus",
                        "undelivered",
                        "ErrorCode",
                        "21610",
                        "To",
                        phone));

        sent.await("SUPPRESSED opted_out");
        assertThat(databaseContents.columnsHolding(phone.substring(1))).isEmpty();
    }

    @Test
    void manyErasuresShareOneRunAndAnAudienceLeavesThemOutBeforeThatEnds() throws Exception {
        String[] phones = phones(0, 10_600);
        String large = shop.audienceOf("phone\n" + String.join("\n", phones) + "\n");
        String small = shop.audienceOf("phone,firstName\n" + phones[0] + ",Sam\n" + BYSTANDER + ",Kim\n");
        List<String> erased = List.of(phones[0], phones[499], phones[500], phones[10_000], phones[10_599]);
        var erasures = new ArrayList<String>();

        var jobs = hub.bean(JobScheduler.class);
        jobs.suspend("erasures");
        try {
            erased.forEach(phone -> erasures.add(accept(shop, "{'phone': '" + phone + "'}")));
            hub.clock.advance(Duration.ofSeconds(1));
            shop.send(offerTo(small, "")).await("SUPPRESSED cancelled", "DELIVERED");
            assertThat(shop.get(erasures.get(0)).at("/state")).isEqualTo("RUNNING");
        } finally {
            jobs.resume("erasures");
        }
        awaitDone(shop, erasures.get(0));

        assertThat(hub.count("(SELECT DISTINCT round FROM erasure) AS rounds")).isOne();
        assertThat(databaseContents.columnsHolding(erased.toArray(String[]::new)))
                .isEmpty();
        assertThat(databaseContents.columnsHolding(phones[10_001])).containsExactly("audience_chunk.members");
        assertThat(shop.get("/v1/audiences/" + large).text()).contains("10600");
    }

    @Test
    void itWaitsForAnImportThatIsUnderWay() {
        AudienceStore store = hub.bean(AudienceStore.class);
        var writer = new AudienceWriter(store, "shop", hub.clock.instant());
        writer.add(AudienceMember.of(1, new Contact(null, PHONE, null, null, null), Params.NONE), "");
        String erasure = accept(shop, "{'phone': '" + PHONE + "'}");
        eventually(() ->
                assertThat(hub.count("erasure_round WHERE stage = 'audiences'")).isOne());
        hub.bean(ErasureProcessor.class).advance();
        assertThat(shop.get(erasure).at("/state")).isEqualTo("RUNNING");

        store.publish(writer.finish(List.of()));
        awaitDone(shop, erasure);

        assertThat(databaseContents.columnsHolding(DIGITS)).isEmpty();
    }

    @Test
    void itNeedsSomeoneTheScopeAndNoPlaceholderAddress() {
        IntStream.range(0, 21)
                .forEach(user -> shop.given("PUT", "/v1/users/u" + user, "{'email': 'none@example.org'}"));

        assertThat(shop.post("/v1/erasures", "{}").status()).isEqualTo(422);
        assertThat(shop.post("/v1/erasures", "{'phone': '12', 'name': 'Sam'}").errors())
                .hasSize(2);
        assertThat(hub.as("reader").post("/v1/erasures", "{'user_id': 'u1'}").status())
                .isEqualTo(403);
        assertThat(shop.post("/v1/erasures", "{'email': 'none@example.org'}").at("/code"))
                .isEqualTo("wrong_state");
        assertThat(shop.get("/v1/erasures/nonsense").status()).isEqualTo(404);
        assertThat(hub.count("profile")).isEqualTo(21);
        assertThat(hub.count("erasure")).isZero();
    }

    @Test
    void aDeliveryThatIsInALaneIsFoundAndErasedByEachOfItsNames() throws Exception {
        hub.withRouteStopped("sms.transactional", () -> {
            List<Sent> sent = Stream.of(
                            "{'user_id': 'u1', 'phone': '+447400000001'}",
                            "+447400000002",
                            withEmail("+447400000003"),
                            BYSTANDER)
                    .map(recipient -> shop.sendCode("plain", recipient).await("PLANNED"))
                    .toList();

            assertThat(hub.bean(DeliverySearchStore.class)
                            .matching(
                                    "u1", List.of(hub.bean(IdentityHasher.class).ofAddress(BYSTANDER)), 10))
                    .hasSize(2);

            erase(shop, "{'user_id': 'u1'}");
            erase(shop, "{'phone': '+447400000002'}");
            erase(shop, "{'email': '" + EMAIL + "'}");

            assertThat(sent)
                    .flatMap(Sent::states)
                    .containsExactly("SUPPRESSED cancelled", "SUPPRESSED cancelled", "SUPPRESSED cancelled", "PLANNED");
        });
    }
}
