package dev.barid.channel.push;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.barid.recipient.DeviceStore;
import dev.barid.recipient.IdentityHash;
import dev.barid.recipient.IdentityHasher;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.core.message.MessageSimulator;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class PushTest extends HubTest {
    private static final String IPHONE = "00ff".repeat(16);
    private static final String ANDROID = "dQw4:APA91b";

    private final MessageSimulator apns = hub.simulator.apns();
    private final MessageSimulator fcm = hub.simulator.fcm();

    @BeforeEach
    void addUser() {
        shop.given("PUT", "/v1/users/u1", "{'email': '" + EMAIL + "'}");
    }

    /** A second apart, which fixes the order of their deliveries. */
    private void register(String user, String... tokens) {
        for (String token : tokens) {
            hub.clock.advance(Duration.ofSeconds(1));
            shop.given(
                    "PUT",
                    "/v1/users/" + user + "/devices/" + token,
                    token.matches("\\p{XDigit}+") ? "{'platform': 'apns'}" : "{'platform': 'fcm', 'app': 'shop'}");
        }
    }

    private Api.Answer report(MessageCall push, String event) {
        String url = push.fields().entrySet().stream()
                .filter(field -> field.getKey().endsWith("report_url"))
                .findFirst()
                .orElseThrow()
                .getValue();
        return new Api(hub.url(), "").post(URI.create(url).getPath(), "{'event': '" + event + "'}");
    }

    @Test
    void eachDeviceGetsItsOwnDeliveryThroughTheAccountThatServesItsApp() {
        register("u1", IPHONE, ANDROID);
        hub.clock.advance(Duration.ofSeconds(1));
        shop.given("PUT", "/v1/users/u1/devices/abcd", "{'platform': 'apns', 'app': 'driver'}");
        hub.clock.advance(Duration.ofSeconds(1));
        shop.given("PUT", "/v1/users/u1/devices/unserved", "{'platform': 'fcm', 'app': 'driver'}");

        shop.send(
                        "{'notification_type': 'ping', 'template_params': {'code': 'B&B', 'link': 'shop://orders/1'}, 'recipients': ['u1']}")
                .await("PROVIDER_ACCEPTED", "PROVIDER_ACCEPTED", "PROVIDER_ACCEPTED", "SUPPRESSED no_provider");

        assertThat(apns.calls())
                .extracting(MessageCall::to, MessageCall::from)
                .containsExactlyInAnyOrder(tuple(IPHONE, "test.simulator.app"), tuple("abcd", "test.simulator.driver"));
        assertThat(Stream.concat(apns.calls().stream(), fcm.calls().stream()))
                .hasSize(3)
                .allSatisfy(push -> {
                    assertThat(push.text()).isEqualTo("Code B&B");
                    assertThat(push.fields().values()).contains("shop://orders/1", "B&B");
                });
        assertThat(smtp.calls()).isEmpty();
    }

    @Test
    void anAppReportsByItsLinkOrThroughItsServerAndThatEndsTheWaitForAFallback() {
        register("u1", IPHONE, ANDROID);
        Sent sent = shop.sendCode("ping", "'u1'").await("PROVIDER_ACCEPTED", "PROVIDER_ACCEPTED");
        assertThat(sent.status().at("/rates/delivered/rate").asString()).isEqualTo("unknown");

        assertThat(report(apns.calls().get(0), "opened").status()).isEqualTo(204);
        assertThat(report(apns.calls().get(0), "delivered").status()).isEqualTo(204);
        sent.await("READ", "PROVIDER_ACCEPTED");
        hub.advance(Duration.ofMinutes(11));
        assertThat(smtp.calls()).isEmpty();

        String events =
                "/v1/deliveries/" + sent.deliveries().get(1).path("delivery_id").asString() + "/events";
        assertThat(hub.as("other").post(events, "{'event': 'opened'}").status()).isEqualTo(404);
        assertThat(new Api(hub.url(), "")
                        .post(
                                "/r/"
                                        + sent.deliveries()
                                                .get(1)
                                                .path("delivery_id")
                                                .asString() + ".1~forged",
                                "{'event': 'opened'}")
                        .status())
                .isEqualTo(404);
        shop.given("POST", events, "{'event': 'delivered'}");
        sent.await("READ", "DELIVERED");
        assertThat(sent.deliveries().get(1).path("provider_message_id").asString())
                .isEqualTo(fcm.calls().get(0).messageId());
    }

    @Test
    void onlyAPushThatLeftCanBeReported() {
        Sent sms = shop.sendCode("plain", twilio.recipientFor(ForcedOutcome.NO_RECEIPT))
                .await("PROVIDER_ACCEPTED");
        Sent unsent = shop.sendCode("ping", "'nobody'").await("SUPPRESSED no_address");

        assertThat(Stream.of(sms, unsent)
                        .map(sent -> shop.post(
                                        "/v1/deliveries/"
                                                + sent.delivery()
                                                        .path("delivery_id")
                                                        .asString() + "/events",
                                        "{'event': 'opened'}")
                                .status()))
                .containsOnly(409);
    }

    @Test
    void severalDevicesShareOneFallbackWhetherTheyFailOrStaySilent() {
        register("u1", "fail-too-big:1", "fail-too-big:2", "fail-too-big:3");
        shop.sendCode("ping", "'u1'")
                .await(
                        "FAILED_PERMANENT rejected",
                        "FAILED_PERMANENT rejected",
                        "FAILED_PERMANENT rejected",
                        "PROVIDER_ACCEPTED");

        hub.advance(Duration.ofMinutes(1));
        register("u1", IPHONE, ANDROID);
        Sent silent = shop.sendCode("ping", "'u1'");
        hub.advance(Duration.ofMinutes(9));
        assertThat(smtp.calls()).hasSize(1);
        hub.advance(Duration.ofMinutes(1));

        assertThat(smtp.calls()).hasSize(2);
        assertThat(silent.deliveries()).hasSize(6);
    }

    @Test
    void aFallbackToPushGoesToEveryDeviceAndIsCancelledOnAllOfThem() {
        register("u1", IPHONE, ANDROID);
        Stream.of("apns", "fcm").forEach(account -> hub.admin().post("/admin/v1/providers/" + account + "/pause", ""));
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.HELD));
        Sent sent = shop.sendCode("nudge", "{'user_id': 'u1', 'phone': '" + PHONE + "'}")
                .await("PROVIDER_ACCEPTED");

        hub.advance(Duration.ofSeconds(30));
        sent.await("PROVIDER_ACCEPTED", "PLANNED", "PLANNED");
        twilio.releaseHeldReceipts();

        sent.await("DELIVERED", "SUPPRESSED cancelled", "SUPPRESSED cancelled");
    }

    @Test
    void aDeadTokenIsSwitchedOffUntilItIsRegisteredAgain() {
        register("u2", "fail-unregistered");
        shop.sendCode("ping", "'u2'").await("FAILED_PERMANENT invalid_address");

        assertThat(shop.get("/v1/users/u2").at("/devices/0/active")).isEqualTo("false");
        shop.sendCode("nudge", "'u2'").await("SUPPRESSED no_address", "SUPPRESSED endpoint_inactive");

        register("u2", "fail-unregistered");
        assertThat(shop.get("/v1/users/u2").at("/devices/0/active")).isEqualTo("true");
    }

    @Test
    void aTokenThatWasRegisteredAfterItWasFoundDeadIsSpared() {
        register("u1", IPHONE);
        var token = new IdentityHash("shop", hub.bean(IdentityHasher.class).ofAddress(IPHONE));

        hub.bean(DeviceStore.class).deactivate(Map.of(token, hub.clock.instant().minusMillis(1)));
        assertThat(shop.get("/v1/users/u1").at("/devices/0/active")).isEqualTo("true");

        hub.bean(DeviceStore.class).deactivate(Map.of(token, hub.clock.instant()));
        assertThat(shop.get("/v1/users/u1").at("/devices/0/active")).isEqualTo("false");
    }

    @Test
    void whatWaitsForATokenThatMovesToAnotherUserIsNotSent() {
        register("u2", ANDROID);
        hub.admin().post("/admin/v1/providers/fcm/pause", "");
        Sent sent = shop.sendCode("ping", "'u2'").await("PLANNED");

        register("u3", ANDROID);
        hub.admin().post("/admin/v1/providers/fcm/resume", "");

        sent.await("SUPPRESSED endpoint_inactive");
        assertThat(fcm.calls()).isEmpty();
    }

    @Test
    void aCampaignCountsEachDeviceAndAnOptOutHoldsForAll() {
        register("u1", IPHONE, ANDROID);
        register("u2", "abcd", "other");
        shop.given("PUT", "/v1/users/u2/preferences", "{'opt_outs': [{'channel': 'push'}]}");

        Sent sent = shop.send("{'notification_type': 'ping', 'template_params': {'code': '1'}, 'audience_id': '"
                + shop.audienceOf("user_id\nu1\nu2\nu3") + "'}");

        eventually(() -> assertThat(sent.counts()).containsOnly(entry("PROVIDER_ACCEPTED", 2), entry("SUPPRESSED", 3)));
    }

    @Test
    void aPayloadThatNoProviderWouldTakeIsRefusedAtAcceptance() {
        assertThat(shop.post(
                                "/v1/notifications",
                                "{'notification_type': 'ping', 'template_params': {'code': '" + "ж".repeat(900)
                                        + "'}, 'recipients': ['u1']}")
                        .errors())
                .containsExactly("template_params: the push would be larger than 3400 bytes");
    }

    @Test
    void aDeadLetterIsNotReplayedOnceAnotherDevicesFallbackHasGone() {
        register("u1", apns.recipientFor(ForcedOutcome.REFUSED), "fail-third-party-auth");
        hub.admin().post("/admin/v1/providers/apns/pause", "");
        Sent sent = shop.sendCode("ping", "'u1'").await("PLANNED", "DEAD_LETTER no_route");
        hub.admin().post("/admin/v1/providers/apns/resume", "");
        sent.await("FAILED_PERMANENT rejected", "DEAD_LETTER no_route", "PROVIDER_ACCEPTED");

        assertThat(hub.admin()
                        .post("/admin/v1/dead-letters/replay", "{'filter': {}}")
                        .at("/replayed"))
                .isEqualTo("0");
    }

    @Test
    void twoUsersWithoutDevicesWhoShareAMailboxGetOneFallbackAndTwoWithDevicesEachGetTheirPush() {
        shop.given("PUT", "/v1/users/u2", "{'email': '" + EMAIL + "'}");
        shop.sendCode("ping", "'u1'", "'u2'")
                .await("SUPPRESSED no_address", "SUPPRESSED duplicate", "PROVIDER_ACCEPTED");

        register("u1", IPHONE);
        register("u2", ANDROID);
        Api.Answer audience = shop.upload("user_id\nu1\nu2");

        assertThat(audience.rowErrors()).singleElement().asString().startsWith("3 email: is a duplicate of row 2");
        shop.send("{'notification_type': 'ping', 'template_params': {'code': '1'}, 'audience_id': '"
                        + audience.at("/audience_id") + "'}")
                .await("PROVIDER_ACCEPTED", "PROVIDER_ACCEPTED");
    }
}
