package dev.barid.channel.inbox;

import static dev.barid.channel.inbox.InboxFixture.idOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class InboxTokensTest extends HubTest {
    private static final String INBOX = "/v1/users/sam/inbox";
    private static final String SITE = "https://shop.example";

    private final InboxFixture notes = new InboxFixture(hub);

    private static Optional<String> allowedOrigin(Api.Answer answer) {
        return answer.headers().firstValue("Access-Control-Allow-Origin");
    }

    private Api.Answer preflight(String path, String origin) {
        return new Api(hub.url(), "")
                .unchecked("OPTIONS", path, "", "Origin", origin, "Access-Control-Request-Method", "POST");
    }

    @Test
    void aTokenReachesItsUsersInboxAndNothingElse() {
        String id = idOf(notes.send("sam", "Hello"));
        Api sam = notes.browserOf("sam");

        assertThat(sam.get(INBOX).at("/data/0/body")).isEqualTo("Hello");
        assertThat(List.of("/" + id + "/read", "/" + id + "/archive", "/read"))
                .extracting(path -> sam.post(INBOX + path, "").status())
                .containsOnly(200);
        assertThat(List.of(
                        sam.get("/v1/users/kim/inbox"),
                        sam.get("/v1/users/kim/inbox/stream"),
                        sam.post("/v1/users/kim/inbox/read", "")))
                .extracting(Api.Answer::status)
                .containsOnly(404);
        assertThat(List.of(
                        sam.post(INBOX + "/tokens", ""),
                        sam.get("/v1/users/sam"),
                        sam.delete("/v1/users/sam"),
                        sam.get("/v1/deliveries/" + id),
                        sam.post("/v1/notifications", "{}")))
                .extracting(Api.Answer::status)
                .containsOnly(401);
    }

    @Test
    void neitherATokenNorAListMayBeCached() {
        assertThat(List.of(shop.post("/v1/users/u1/inbox/tokens", ""), shop.get("/v1/users/u1/inbox")))
                .allSatisfy(answer ->
                        assertThat(answer.headers().allValues("Cache-Control")).containsExactly("no-store"));
    }

    @Test
    void aUserIdMayHoldAnyCharacter() {
        notes.send("team/zoë 1", "Hello");
        String user = "team%2Fzo%C3%AB%201";

        assertThat(notes.browserOf(user).get("/v1/users/" + user + "/inbox").at("/unread_count"))
                .isEqualTo("1");
    }

    @Test
    void aTokenThatHasExpiredOrWasChangedIsRefused() {
        Api brief = Api.tenant(
                hub.url(), shop.post(INBOX + "/tokens", "{'ttl': '1m'}").at("/token"));
        String[] sams = notes.tokenFor("sam").split("\\.", -1);
        String[] kims = notes.tokenFor("kim").split("\\.", -1);

        assertThat(brief.get(INBOX).status()).isEqualTo(200);
        hub.clock.advance(Duration.ofMinutes(1));

        assertThat(brief.get(INBOX).status()).isEqualTo(401);
        assertThat(List.of("inbox." + sams[1] + "." + kims[2], "inbox." + sams[1], "inbox..", "inbox.%.%"))
                .extracting(token -> Api.tenant(hub.url(), token).get(INBOX).status())
                .containsOnly(401);
    }

    @Test
    void onlyAKeyForUsersMintsAndOnlyForAShortTime() {
        assertThat(hub.as("sender").post(INBOX + "/tokens", "").status()).isEqualTo(403);
        assertThat(shop.post(INBOX + "/tokens", "{'ttl': '2h'}").status()).isEqualTo(422);
    }

    @Test
    void aPageMayCallOnlyFromItsTenantsOriginsAndNeverWithAKey() {
        Api sam = notes.browserOf("sam");
        Api.Answer listed = sam.unchecked("GET", INBOX, "", "Origin", SITE);

        assertThat(listed.status()).isEqualTo(200);
        assertThat(allowedOrigin(listed)).contains(SITE);
        assertThat(allowedOrigin(preflight(INBOX + "/read", SITE))).contains(SITE);
        assertThat(List.of(preflight(INBOX, "https://elsewhere.example"), preflight(INBOX + "/tokens", SITE)))
                .allMatch(answer -> allowedOrigin(answer).isEmpty());
        assertThat(List.of("https://elsewhere.example", "https://heavy.example", "null"))
                .extracting(origin ->
                        sam.unchecked("GET", INBOX, "", "Origin", origin).status())
                .containsOnly(403);
        assertThat(shop.unchecked("GET", INBOX, "", "Origin", SITE).status()).isEqualTo(401);
    }
}
