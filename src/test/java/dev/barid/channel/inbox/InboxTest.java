package dev.barid.channel.inbox;

import static dev.barid.channel.inbox.InboxFixture.idOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.recipient.UserKey;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InboxTest extends HubTest {
    private static final String INBOX = "/v1/users/sam/inbox";

    private final InboxFixture notes = new InboxFixture(hub);

    private static List<String> bodies(Api.Answer page) {
        return page.json()
                .path("data")
                .valueStream()
                .map(message -> message.path("body").asString())
                .toList();
    }

    @Test
    void aMessageIsStoredEncryptedAndIsReadOnceItsUserSaysSo() {
        Sent sent = notes.send("sam", Map.of("title", "B&B", "text", "<b>O'Hara</b>", "link", "/orders/1"));
        Api.Answer listed = shop.get(INBOX);

        assertThat(List.of("title", "body", "url", "data/kind"))
                .map(field -> listed.at("/data/0/" + field))
                .containsExactly("B&B", "<b>O'Hara</b>", "/orders/1", "note");
        assertThat(listed.at("/unread_count")).isEqualTo("1");
        assertThat(new String(
                        hub.jdbc()
                                .sql("SELECT content FROM inbox_message")
                                .query(byte[].class)
                                .single(),
                        UTF_8))
                .doesNotContain("Hara");

        assertThat(shop.post(INBOX + "/" + idOf(sent) + "/read", "").at("/unread_count"))
                .isEqualTo("0");
        sent.await("READ");
        String readAt = shop.get(INBOX).at("/data/0/read_at");
        hub.clock.advance(Duration.ofSeconds(1));
        shop.given("POST", INBOX + "/" + idOf(sent) + "/read", "");
        assertThat(shop.get(INBOX).at("/data/0/read_at")).isEqualTo(readAt);
    }

    @Test
    void pagesRunFromTheNewestAndTheArchiveIsApart() {
        notes.send("sam", "first");
        Sent archived = notes.send("sam", "second");
        notes.send("sam", "third");
        Sent last = notes.send("sam", "fourth");

        assertThat(shop.post(INBOX + "/" + idOf(archived) + "/archive", "").at("/unread_count"))
                .isEqualTo("3");
        Api.Answer page = shop.get(INBOX + "?limit=2");
        Api.Answer next = shop.get(INBOX + "?limit=2&cursor=" + page.at("/next_cursor"));

        assertThat(bodies(page)).containsExactly("fourth", "third");
        assertThat(bodies(next)).containsExactly("first");
        assertThat(next.json().path("next_cursor").isNull()).isTrue();
        assertThat(bodies(shop.get(INBOX + "?archived=true"))).containsExactly("second");

        assertThat(shop.post(INBOX + "/read", "").at("/unread_count")).isEqualTo("0");
        last.await("READ");
        assertThat(archived.states()).containsExactly("DELIVERED");
    }

    @Test
    void readingAndArchivingCanBeUndoneAndARepeatChangesNothing() {
        Sent read = notes.send("sam", "first");
        Sent archived = notes.send("sam", "second");
        notes.send("sam", "third");
        shop.given("POST", INBOX + "/" + idOf(read) + "/read", "");
        shop.given("POST", INBOX + "/" + idOf(archived) + "/archive", "");
        read.await("READ");
        assertThat(bodies(shop.get(INBOX + "?unread=true"))).containsExactly("third");

        List<String> undo = List.of("/" + idOf(read) + "/unread", "/" + idOf(archived) + "/unarchive");
        assertThat(undo)
                .map(path -> shop.post(INBOX + path, "").at("/unread_count"))
                .containsExactly("2", "3");
        Api.Answer page = shop.get(INBOX + "?unread=true&limit=2");
        undo.forEach(path -> shop.given("POST", INBOX + path, ""));

        assertThat(bodies(page)).containsExactly("third", "second");
        assertThat(bodies(shop.get(INBOX + "?unread=true&cursor=" + page.at("/next_cursor"))))
                .containsExactly("first");
        assertThat(shop.get(INBOX).at("/last_event_id")).isEqualTo(page.at("/last_event_id"));
        assertThat(read.states()).containsExactly("READ");
        assertThat(shop.post(INBOX + "/" + idOf(read) + "/read", "").at("/unread_count"))
                .isEqualTo("2");
    }

    @Test
    void theCountStopsAtAThousandAndReadingAllDoesNot() {
        notes.writeMany("sam", 1_001, "again");

        assertThat(shop.get(INBOX + "?limit=1").at("/unread_count")).isEqualTo("1000");
        assertThat(shop.post(INBOX + "/read", "").at("/unread_count")).isEqualTo("0");
    }

    @Test
    void aMessageIsOnlyItsOwnUsersAndTenants() {
        String id = idOf(notes.send("sam", "Hello"));
        notes.send("kim", "Hi");

        assertThat(bodies(hub.as("other").get(INBOX))).isEmpty();
        assertThat(List.of(
                        hub.as("other").post(INBOX + "/" + id + "/read", ""),
                        shop.post("/v1/users/kim/inbox/" + id + "/read", ""),
                        shop.post("/v1/users/kim/inbox/" + id + "/archive", ""),
                        shop.post("/v1/users/kim/inbox/" + id + "/unread", ""),
                        shop.post("/v1/users/kim/inbox/" + id + "/unarchive", ""),
                        shop.post(INBOX + "/nonsense/read", "")))
                .extracting(Api.Answer::status)
                .containsOnly(404);
        assertThat(List.of(INBOX, INBOX + "/stream"))
                .extracting(path -> hub.as("sender").get(path).status())
                .containsOnly(403);
        assertThat(shop.get(INBOX).at("/unread_count")).isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cursor=x", "limit=0", "archived=perhaps", "starred=true", "unread=true&archived=true"})
    void aQueryThatIsUnclearIsRefused(String query) {
        assertThat(shop.get(INBOX + "?" + query).status()).isEqualTo(422);
    }

    @Test
    void aRepeatedCallStoresNothingNew() {
        UUID delivery = UUID.fromString(idOf(notes.send("sam", "Hello")));

        assertThat(notes.write(new AttemptId(delivery, 2), "sam", TrafficClass.TRANSACTIONAL, "Hello")
                        .join())
                .isInstanceOf(CallOutcome.Accepted.class);
        assertThat(bodies(shop.get(INBOX))).containsExactly("Hello");
    }

    @Test
    void aCampaignReachesEveryInboxOnce() {
        String users = IntStream.range(0, 300).mapToObj("'u%d'"::formatted).collect(joining(","));

        shop.send("{'notification_type': 'bulletin', 'template_params': {'text': 'Sale'}, 'recipients': [" + users
                        + "]}")
                .awaitAll("DELIVERED", 300);

        assertThat(hub.count("inbox_message")).isEqualTo(300);
        assertThat(bodies(shop.get("/v1/users/u299/inbox"))).containsExactly("Sale");
    }

    @Test
    void aCampaignThatIsStuckHoldsUpNoTransactionalMessage() throws Exception {
        notes.send("kim", "Hello");
        Sent campaign;
        try (var stuck = new OpenTransaction(
                hub,
                () -> hub.bean(InboxStore.class)
                        .lockOrCreate(
                                Set.of(InboxOwner.of(new UserKey("shop", "kim"), hub.bean(FieldEncryptor.class)))))) {
            campaign = shop.send(
                    "{'notification_type': 'bulletin', 'template_params': {'text': 'Sale'}, 'recipients': ['kim']}");
            stuck.awaitWaiter();

            notes.send("sam", "Your code");

            assertThat(campaign.states()).containsExactly("SENDING");
        }
        campaign.await("DELIVERED");
    }

    @Test
    void erasingAUserEmptiesTheInboxAndTurnsAwayWhatWasOnItsWay() {
        UUID delivery = UUID.fromString(idOf(notes.send("sam", "Hello")));
        notes.send("kim", "Hi");

        shop.delete("/v1/users/sam");

        assertThat(notes.write(new AttemptId(delivery, 1), "sam", TrafficClass.TRANSACTIONAL, "Hello")
                        .join())
                .isEqualTo(CallGate.WITHHELD);
        assertThat(hub.count("inbox_message")).isOne();
        hub.clock.advance(Duration.ofSeconds(1));
        notes.send("sam", "Welcome back");
        assertThat(bodies(shop.get(INBOX))).containsExactly("Welcome back");
    }
}
