package dev.barid.channel.push;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.TypeFiles;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class UnreadCountTest extends HubTest {
    private static final String TEMPLATES = """
            templates:
              1:
                inbox: {body: Liked}
                push: {body: "{{unread_count}} like{{^unread_count.one}}s{{/unread_count.one}}", badge: "{{unread_count}}"}
            """;

    @RegisterExtension
    final TypeFiles types = new TypeFiles(hub);

    @BeforeEach
    void addDevices() {
        shop.given("PUT", "/v1/users/sam/devices/aa", "{'platform': 'apns'}");
        shop.given("PUT", "/v1/users/kim/devices/bb", "{'platform': 'apns'}");
    }

    private Sent send(String recipients) {
        return shop.send("{'notification_type': 'liked', 'recipients': [" + recipients + "]}");
    }

    private void steer(String account, String verb) {
        hub.admin().given("POST", "/admin/v1/providers/" + account + "/" + verb, "");
    }

    private List<String> badgesOf(String token) {
        return hub.simulator.apns().callsTo(token).stream()
                .map(push -> push.fields().get("aps.badge"))
                .toList();
    }

    @Test
    void aBadgeCountsItsOwnMessageOnceWhicheverLeavesFirstAndNotWhenItIsRead() {
        types.define("liked", "class: normal\nchannels: [push, inbox]\n" + TEMPLATES);
        steer("inbox", "pause");
        Sent pushFirst = send("'sam'").await("PROVIDER_ACCEPTED", "PLANNED");
        steer("inbox", "resume");
        pushFirst.await("PROVIDER_ACCEPTED", "DELIVERED");

        steer("apns", "pause");
        Sent inboxFirst = send("'sam', 'kim'").await("PLANNED", "DELIVERED", "PLANNED", "DELIVERED");
        shop.given("POST", "/v1/users/kim/inbox/read", "");
        steer("apns", "resume");
        inboxFirst.await("PROVIDER_ACCEPTED", "DELIVERED", "PROVIDER_ACCEPTED", "READ");

        assertThat(badgesOf("aa")).containsExactly("1", "2");
        assertThat(badgesOf("bb")).containsExactly("0");
        assertThat(hub.simulator.apns().callsTo("aa"))
                .extracting(MessageCall::text)
                .containsExactly("1 like", "2 likes");
    }

    @Test
    void aMessageThatTheUserHasSwitchedOffIsNotCounted() {
        types.define("liked", "class: normal\nchannels: [push, inbox]\n" + TEMPLATES);
        shop.given("PATCH", "/v1/users/sam/preferences", "{'changes': [{'channel': 'inbox', 'enabled': false}]}");

        send("'sam'").await("PROVIDER_ACCEPTED", "SUPPRESSED opted_out");

        assertThat(badgesOf("aa")).containsExactly("0");
    }

    @Test
    void aPushOfAStepOfItsOwnAddsNothing() {
        types.define("liked", "class: normal\nsteps: [{send: [push]}, {wait: 1h}, {send: [inbox]}]\n" + TEMPLATES);

        send("'sam'").await("PROVIDER_ACCEPTED");

        assertThat(badgesOf("aa")).containsExactly("0");
    }

    @Test
    void aParameterOfThatNameTakesItsPlace() {
        types.define(
                "liked",
                "class: normal\nchannels: [push, inbox]\nparams: {unread_count: {type: number, default: 7}}\n"
                        + TEMPLATES);

        send("'sam'").await("PROVIDER_ACCEPTED", "DELIVERED");

        assertThat(badgesOf("aa")).containsExactly("7");
    }
}
