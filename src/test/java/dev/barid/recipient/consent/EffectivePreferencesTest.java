package dev.barid.recipient.consent;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.TypeFiles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

class EffectivePreferencesTest extends HubTest {
    private static final String PREFERENCES = "/v1/users/sam/preferences";
    private static final String NUMBER = "+15005550006";
    private static final Map<String, String> TYPES = new TreeMap<>(Map.of(
            "my.code", "class: transactional, exempt_from: [opt_out]",
            "my.like", "class: normal, category: social, title: {en: Likes, de: Gefällt mir}",
            "my.news", "class: bulk, category: social, consent: opt_in",
            "my.sale", "class: bulk"));

    @RegisterExtension
    final TypeFiles types = new TypeFiles(hub);

    @BeforeEach
    void defineTypes() {
        TYPES.forEach(
                (name, rules) -> types.define(
                        name,
                        "{" + rules
                                + ", channels: [sms, email], templates: {1: {sms: {body: Hi}, email: {subject: Hi, text: Hi}}}}"));
        shop.given("PUT", "/v1/users/sam", withEmail(PHONE));
    }

    /** Such as {@code my.like sms} to {@code off locked}. */
    private static Map<String, String> togglesIn(Api.Answer answer) {
        assertThat(answer.status()).as(answer.text()).isEqualTo(200);
        var toggles = new TreeMap<String, String>();
        for (JsonNode type : answer.json().path("data")) {
            String name = type.path("notification_type").asString();
            if (TYPES.containsKey(name)) {
                type.path("channels")
                        .forEachEntry((channel, toggle) -> toggles.put(
                                name + " " + channel,
                                (toggle.path("enabled").asBoolean() ? "on" : "off")
                                        + (toggle.path("locked").asBoolean() ? " locked" : "")));
            }
        }
        return toggles;
    }

    private Map<String, String> toggles() {
        return togglesIn(shop.get(PREFERENCES + "/effective"));
    }

    private Map<String, String> change(String changes) {
        return togglesIn(shop.patch(PREFERENCES, "{'changes': [" + changes + "]}"));
    }

    @Test
    void aToggleLiftsAnOptOutHoweverItCameAndOnlyForItself() {
        shop.given("POST", "/v1/consents", "{'email': '" + EMAIL + "', 'granted': false, 'source': 'support'}");

        assertThat(change("{'notification_type': 'my.like', 'channel': 'email', 'enabled': true}"))
                .containsEntry("my.like email", "on")
                .containsEntry("my.sale email", "off")
                .containsEntry("my.code email", "on locked");
    }

    @Test
    void changesApplyInTheirOrder() {
        assertThat(
                        change(
                                "{'category': 'social', 'enabled': true}, {'notification_type': 'my.like', 'channel': 'sms', 'enabled': false}"))
                .containsEntry("my.news sms", "on")
                .containsEntry("my.like email", "on")
                .containsEntry("my.like sms", "off");
    }

    @Test
    void aStopShowsAsLockedAndAnOptOutMadeMeanwhileOutlastsIt() {
        text("SM1", NUMBER, "STOP");

        assertThat(change("{'notification_type': 'my.like', 'channel': 'sms', 'enabled': true},"
                        + " {'notification_type': 'my.sale', 'channel': 'sms', 'enabled': false}"))
                .containsEntry("my.like sms", "off locked");

        text("SM2", NUMBER, "START");

        assertThat(toggles()).containsEntry("my.like sms", "on").containsEntry("my.sale sms", "off");
    }

    @Test
    void aRepeatedChangeRecordsNothing() {
        String both =
                "{'notification_type': 'my.news', 'enabled': true}, {'notification_type': 'my.sale', 'enabled': false}";
        change(both);
        long recorded = hub.count("consent");

        change(both);

        assertThat(hub.count("consent")).isEqualTo(recorded).isPositive();
    }

    @Test
    void titlesAreInTheUsersLanguageAndAMissingAddressShows() {
        shop.given("PATCH", "/v1/users/sam", "{'locale': 'de-AT', 'email': null}");

        assertThat(shop.get(PREFERENCES + "/effective").json().path("data"))
                .filteredOn(type -> type.path("title").asString("").equals("Gefällt mir"))
                .singleElement()
                .matches(type -> type.at("/channels/email/unreachable").asBoolean(false)
                        && type.at("/channels/sms/unreachable").isMissingNode());
        assertThat(shop.get("/v1/types").text()).contains("\"Likes\"");
        assertThat(shop.get("/v1/types?locale=de").text()).contains("\"Gefällt mir\"");
    }

    @Test
    void aTokenChangesOnlyItsOwnUsersTogglesUntilItIsRevoked() {
        Api browser = Api.tenant(
                hub.url(), shop.post("/v1/users/sam/inbox/tokens", "{}").at("/token"));
        String off = "{'changes': [{'category': 'social', 'enabled': false}]}";

        assertThat(togglesIn(browser.patch(PREFERENCES, off))).containsEntry("my.like sms", "off");
        assertThat(browser.patch("/v1/users/kim/preferences", off).status()).isEqualTo(404);
        assertThat(browser.put(PREFERENCES, "{'opt_outs': []}").status()).isEqualTo(401);
        assertThat(browser.get("/v1/users/sam/export").status()).isEqualTo(401);
        assertThat(browser.delete("/v1/users/sam/inbox/tokens").status()).isEqualTo(401);

        shop.given("DELETE", "/v1/users/sam/inbox/tokens", "");

        assertThat(browser.get(PREFERENCES + "/effective").status()).isEqualTo(401);
        assertThat(browser.get("/v1/users/sam/inbox").status()).isEqualTo(401);
        Api renewed = Api.tenant(
                hub.url(), shop.post("/v1/users/sam/inbox/tokens", "{}").at("/token"));
        assertThat(renewed.get("/v1/users/sam/inbox").status()).isEqualTo(200);
    }

    @Test
    void tooManyChangesAreOneFaultAndNoneOfThemIsRead() {
        String changes = "{}" + ", {}".repeat(500);

        assertThat(shop.unchecked("PATCH", "/v1/users/u1/preferences", "{\"changes\": [" + changes + "]}")
                        .errors())
                .containsExactly("changes: may hold up to 500 entries");
    }

    @Test
    void aMisspeltChangeIsRefusedWhole() {
        Api.Answer answer = shop.patch(
                PREFERENCES,
                "{'changes': [{'category': 'social', 'enabled': false}, {'category': 'soical', 'enabled': false}]}");

        assertThat(answer.errors()).singleElement().asString().startsWith("changes[1].category");
        assertThat(hub.count("consent")).isZero();
    }

    @Test
    @Tag("slow")
    void whateverHasHappenedTheTogglesAgreeWithWhatIsSent() {
        var random = new Random(21);
        var seen = new ArrayList<String>();
        for (int step = 0; step < 60; step++) {
            hub.clock.advance(Duration.ofSeconds(1));
            actAtRandom(random, step);

            Map<String, String> toggles = toggles();
            var sent = new TreeMap<String, Sent>();
            TYPES.keySet()
                    .forEach(type ->
                            sent.put(type, shop.send("{'notification_type': '" + type + "', 'recipients': ['sam']}")));
            sent.forEach((type, notification) -> eventually(() -> assertThat(notification.deliveries())
                    .hasSize(2)
                    .allSatisfy(delivery -> assertThat(delivery.path("state").asString())
                            .as("%s, where the toggles are %s", delivery, toggles)
                            .isIn(
                                    toggles.get(type + " "
                                                            + delivery.path("channel")
                                                                    .asString())
                                                    .startsWith("on")
                                            ? List.of("PROVIDER_ACCEPTED", "DELIVERED")
                                            : List.of("SUPPRESSED")))));
            seen.addAll(toggles.values());
        }
        assertThat(List.of("on", "off", "on locked", "off locked"))
                .allMatch(toggle -> Collections.frequency(seen, toggle) > seen.size() / 20);
    }

    private void actAtRandom(Random random, int step) {
        String scope = pick(random, "", "'channel': 'sms', ", "'channel': 'email', ")
                + pick(
                        random,
                        "",
                        "'category': 'social', ",
                        "'category': 'marketing', ",
                        "'notification_type': '%s', "
                                .formatted(pick(random, TYPES.keySet().toArray(String[]::new))));
        boolean yes = random.nextBoolean();
        switch (random.nextInt(7)) {
            case 0, 3 ->
                text("SM" + step, pick(random, NUMBER, "+15005550007"), pick(random, "STOP", "STOP", "START", "BAJA"));
            case 1 ->
                shop.given(
                        "POST",
                        "/v1/consents",
                        "{" + scope
                                + pick(
                                        random,
                                        "'user_id': 'sam'",
                                        withEmail(PHONE).replaceAll("[{}]", ""))
                                + ", 'source': 'form', 'given_at': '" + hub.clock.instant() + "', 'granted': " + yes
                                + "}");
            case 2 ->
                shop.given(
                        "PUT",
                        PREFERENCES,
                        "{'opt_outs': [" + (yes ? "" : "{" + scope.replaceAll(", $", "") + "}") + "]}");
            default -> change("{" + scope + "'enabled': " + yes + "}");
        }
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
