package dev.barid.console;

import static dev.barid.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.Shipped;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class SupportPagesTest extends HubTest {
    private static final Pattern PERSON = Pattern.compile("href=\"(/console/people/[^\"]+)\"");
    private static final Pattern OLDER = Pattern.compile("href=\"(\\?before=[^#]+)");

    private final ConsoleSession admin = ConsoleSession.as(hub, "admin");

    private String found(String text) {
        return admin.get(admin.submit("/console/search", "text=" + URLEncoder.encode(text, UTF_8)))
                .body();
    }

    private List<String> peopleFound(String text) {
        return PERSON.matcher(found(text)).results().map(link -> link.group(1)).toList();
    }

    private String personFound(String text) {
        List<String> people = peopleFound(text);
        assertThat(people).as(text).hasSize(1);
        return admin.text(people.get(0));
    }

    @Test
    void aPersonIsFoundByWhateverTheHubHoldsOfThemBeforeAnyMessage() {
        shop.given("PUT", "/v1/users/u1", "{'phone': '+447400100001', 'attributes': {'street': 'Elm Row'}}");
        shop.given("PUT", "/v1/users/u2/preferences", "{'opt_outs': [{'channel': 'inbox'}]}");
        text("SM1", "+15005550006", "STOP");
        shop.send(
                "{'notification_type': 'cart.reminder', 'template_params': {'url': 'https://shop.example'}, 'recipients': [{'email': '"
                        + EMAIL + "'}]}");
        Shipped.send(shop, "LV10000001", ", 'order_id': 'u1', 'recipient': {'phone': '+447400100002'}");

        assertThat(List.of("u1", "07400 100001"))
                .allSatisfy(key -> assertThat(personFound(key))
                        .contains("User u1", "+44•••001", "Also stored street", "No parcel is on record.")
                        .doesNotContain("Elm Row", "7400100001"));
        assertThat(personFound("u2")).contains("Said no to everything by inbox.");
        assertThat(peopleFound("07400 123456"))
                .map(admin::text)
                .anyMatch(page -> page.contains("Known to shop") && page.contains("They texted STOP."));
        assertThat(personFound(EMAIL)).contains("s•••@example.org", "cart.reminder It waits at step 1.");
        assertThat(personFound("07400 100002")).contains("+44•••002", "LV10000001");
    }

    @Test
    void aPersonsPageHoldsNothingOfAnotherTenantOrOfAnotherUserAtTheAddress() {
        shop.given("PUT", "/v1/users/u1", "{'phone': '" + PHONE + "'}");
        shop.sendCode("plain", "'u1'").await("DELIVERED");
        shop.sendCode("hasty", PHONE).await("DELIVERED");
        shop.sendCode("risky", "{'user_id': 'u2', 'phone': '" + PHONE + "'}").await("DELIVERED");
        hub.as("other")
                .sendCode("chain", "{'user_id': 'u1', 'phone': '" + PHONE + "'}")
                .await("DELIVERED");

        List<String> people = peopleFound("u1");

        assertThat(people).hasSize(2);
        assertThat(admin.text(people.get(0)))
                .contains("A user of shop.", "plain by sms", "hasty by sms")
                .doesNotContain("risky by sms", "chain by sms");
        assertThat(admin.text(people.get(1)))
                .contains("A user of other.", "chain by sms", "+44•••456, from a recent message")
                .doesNotContain("plain by sms");
        assertThat(peopleFound(PHONE)).hasSize(4);
        assertThat(ConsoleSession.as(hub, "marketer").get(people.get(0)).statusCode())
                .isEqualTo(403);
        assertThat(admin.get(people.get(0).replace("/people/", "/people/A")).statusCode())
                .isEqualTo(404);
    }

    @Test
    void aPersonsMessagesComeInPagesWithTheWaitingOnesAndGoWithAnErasure() {
        List<Sent> notes = Stream.generate(() -> shop.send(
                        "{'notification_type': 'note', 'template_params': {'text': 'Hi'}, 'recipients': ['u1']}"))
                .limit(25)
                .toList();
        notes.forEach(note -> note.await("DELIVERED"));
        hub.admin().post("/admin/v1/providers/twilio/pause", "");
        hub.clock.advance(Duration.ofSeconds(1));
        Sent waiting = shop.sendCode("plain", "{'user_id': 'u1', 'phone': '" + PHONE + "'}");
        String person =
                "/console/deliveries/" + waiting.delivery().path("delivery_id").asString() + "/person";

        String first = admin.get(person).body();
        String older = OLDER.matcher(first).results().findFirst().orElseThrow().group(1);

        assertThat(first).containsSubsequence("plain by sms", "paused by admin", "note by inbox");
        assertThat(StringUtils.countMatches(first, "note by inbox")).isEqualTo(24);
        assertThat(admin.text(person + older)).containsOnlyOnce("note by inbox").doesNotContain("Older messages");

        shop.given("DELETE", "/v1/users/u1", "");
        hub.settle();

        assertThat(admin.get(person).statusCode()).isEqualTo(404);
        assertThat(found(PHONE)).doesNotContain("/deliveries/");
    }

    @Test
    void aPhoneNumberFindsTheEmailThatQuietHoursHoldForItsOwner() {
        hub.advanceTo(LocalTime.of(22, 0), ZoneId.of("Asia/Kolkata"));
        hub.as("night")
                .send("{'notification_type': 'both', 'recipients': [{'user_id': 'u1', 'phone': '%s', 'email': '%s'}]}"
                        .formatted(PHONE, EMAIL))
                .await("PLANNED quiet_hours", "PLANNED quiet_hours");

        assertThat(List.of(PHONE, EMAIL, "u1"))
                .allSatisfy(key -> assertThat(found(key)).contains("both by sms", "both by email"));
    }

    @Test
    void aRequestThatWaitsForFanOutIsNotTakenForOneThatNeverCame() throws Exception {
        String[] phones = phones(0, 11);
        hub.withRouteStopped("fanout.transactional", () -> {
            shop.sendCode("plain", phones);

            assertThat(found(phones[3]))
                    .contains("whose messages it has not made yet", "Waiting: 1,")
                    .doesNotContain("never have been asked");
        });

        eventually(() -> assertThat(found(phones[3])).contains("plain by sms").doesNotContain("not made yet"));
    }

    @Test
    void everyKindOfKeyFindsItsDeliveryOrShipment() {
        Sent sent = shop.send("""
                {'notification_type': 'plain', 'request_id': 'login-1', 'template_params': {'code': '493021'},
                 'recipients': [{'user_id': 'u1', 'phone': '+447400123456'}]}""").await("DELIVERED");
        String delivery = sent.delivery().path("delivery_id").asString();
        Shipped shipped = Shipped.send(
                        shop,
                        "LV10000001",
                        ", 'order_id': 'A-1', 'recipient': {'user_id': 'u2', 'phone': '07400100001', 'email': '" + EMAIL
                                + "'}")
                .await("REGISTERED");

        assertThat(List.of(
                        "u1",
                        PHONE,
                        " 07400 123456 ",
                        "447400123456",
                        "tel:+44-7400-123456;ext=1",
                        "sms:%2B447400123456?body=Hi",
                        "https://wa.me/447400123456",
                        delivery,
                        sent.delivery().path("provider_message_id").asString()))
                .allSatisfy(key -> assertThat(found(key))
                        .contains("/deliveries/" + delivery)
                        .doesNotContain("/shipments/"));
        assertThat(List.of("login-1", sent.id()))
                .allSatisfy(key -> assertThat(found(key)).contains("/notifications/" + sent.id()));
        assertThat(List.of(
                        "A-1",
                        "lv10000001",
                        "u2",
                        "+447400100001",
                        "Sam@Example.org",
                        "MAILTO:sam@example.org?subject=Hi",
                        "Sam Lee <sam@example.org>",
                        shipped.id()))
                .allSatisfy(key -> assertThat(found(key))
                        .contains("/shipments/" + shipped.id())
                        .doesNotContain("/deliveries/")
                        .doesNotContainIgnoringCase(EMAIL));
        assertThat(List.of("nobody", "tel:", "tel:%zz", "mailto:%00", "<>"))
                .allSatisfy(key -> assertThat(found(key)).contains("Nothing matches"));
        assertThat(admin.text("/console/deliveries/" + delivery))
                .containsSubsequence(
                        "The hub accepted the request.",
                        "Attempt 1, through twilio, was accepted.",
                        "A receipt said that it arrived.");
        assertThat(admin.text("/console/notifications/" + sent.id())).contains("login-1", "1 of 1 deliveries finished");
    }
}
