package dev.barid.workflow;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.app.jobs.JobScheduler;
import dev.barid.testing.Crowd;
import dev.barid.testing.Sent;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class DigestsTest extends WorkflowTestBase {
    private void digest(String window) {
        define("[{digest: {" + window + "}}, {send: [inbox]}]");
    }

    @Test
    void aWindowsEventsBecomeOneNotificationWithTheLatestValuesAndTheFirstItems() {
        digest("window: 10m, keep: 2");
        String closesAt = inMinutes(10);
        Sent first = like("sam", "Ana", "bike");
        advance(5);
        like("sam", "Bo", "bike");
        Sent last = like("sam", "Cy", "car");
        assertThat(last.run().path("wakes_at").asString()).isEqualTo(closesAt);
        assertThat(inboxOf("sam")).isEmpty();

        advance(5);

        assertThat(inboxOf("sam")).containsExactly("3 for car: Ana Bo");
        assertThat(first.state()).isEqualTo("DONE");
        assertThat(first.outcomes()).containsExactly("ran", "not_reached");
        assertThat(first.run().path("digest_id")).isEqualTo(last.run().path("digest_id"));
        Sent digest = new Sent(shop, first.run().path("digest_id").asString()).await("DELIVERED");
        assertThat(digest.run().at("/steps/0/reason").asString()).isEqualTo("This is the digest of 3 events.");
    }

    @Test
    void eachRecipientAndEachKeyHasItsOwnWindow() {
        digest("window: 10m, by: [what]");
        send(
                "'recipients': [{'user_id': 'sam', 'params': {'what': 'bike'}}, {'user_id': 'kim', 'params': {'what': 'car'}}]");
        like("sam", "Ana", "car");
        like("kim", "Bo", "car");
        hub.as("other").send("{'notification_type': 'flow', 'recipients': ['sam']}");

        advance(10);

        assertThat(inboxOf("sam")).containsExactlyInAnyOrder("1 for bike: Kim", "1 for car: Ana");
        assertThat(inboxOf("kim")).containsExactly("2 for car: Kim Bo");
    }

    @Test
    void aRecipientWhoIsListedTwiceCountsOnce() {
        digest("window: 10m");
        send("'recipients': ['sam', 'sam']");

        advance(10);

        assertThat(inboxOf("sam")).containsExactly("1 for bike: Kim");
    }

    @Test
    void eventsThatComeAtOnceOpenOneWindow() {
        digest("window: 10m, keep: 0");
        var keys = new AtomicInteger();
        try (var crowd = new Crowd(16)) {
            // A key gives each request a transaction of its own.
            crowd.run(() -> like("sam", "Kim", "bike", "'key': 'like:" + keys.incrementAndGet() + "'"));
        }

        advance(10);

        assertThat(inboxOf("sam")).containsExactly("16 for bike:");
    }

    @Test
    void everyEventIsInExactlyOneDigestWhileWindowsCloseAroundThem() {
        digest("window: 1s, keep: 100");
        var next = new AtomicInteger();
        try (var crowd = new Crowd(6)) {
            crowd.run(() -> {
                for (int event = next.getAndIncrement(); event < 96; event = next.getAndIncrement()) {
                    like("sam", "e" + event, "bike");
                    if (event % 8 == 0) {
                        hub.clock.advance(Duration.ofSeconds(1));
                        hub.bean(JobScheduler.class).runNow("poll");
                    }
                }
                return true;
            });
        }
        advance(1);

        List<String> digests = inboxOf("sam");
        assertThat(digests).hasSizeGreaterThan(1);
        assertThat(digests.stream()
                        .flatMap(digest -> Stream.of(digest.split(" ", -1)).skip(3)))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, 96).mapToObj(event -> "e" + event).toList());
    }

    @Test
    void aWindowOfMoreEventsThanOneTransactionTakesIsCountedWholeBesideOthers() {
        digest("window: 10m, keep: 3");
        like("ana", "Bo", "car");
        for (int request = 0; request < 5; request++) {
            int first = request * 900;
            send("'recipients': ["
                    + IntStream.range(first, first + 900)
                            .mapToObj(event ->
                                    "{'user_id': 'sam', 'params': {'who': 'e" + event + "', 'what': 'w" + event + "'}}")
                            .collect(joining(","))
                    + "]");
            hub.settle();
        }
        like("kim", "Cy", "van");

        advance(10);

        assertThat(inboxOf("sam")).containsExactly("4500 for w4499: e0 e1 e2");
        assertThat(List.of(inboxOf("ana"), inboxOf("kim")))
                .containsExactly(List.of("1 for car: Bo"), List.of("1 for van: Cy"));
        assertThat(hub.count("digest_window") + hub.count("run WHERE ended_at IS NULL"))
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"window: 5m, sliding: true, max_wait: 12m", "sliding: 5m, max_wait: 12m"})
    void aSlidingWindowMovesWithEachEventUpToItsLongestWait(String window) {
        digest(window);
        like("kim", "Ana", "bike");
        for (String who : List.of("Ana", "Bo", "Cy")) {
            like("sam", who, "bike");
            assertThat(inboxOf("sam")).isEmpty();
            advance(4);
        }

        assertThat(inboxOf("sam")).containsExactly("3 for bike: Ana Bo Cy");
        assertThat(inboxOf("kim")).containsExactly("1 for bike: Ana");
    }

    @Test
    void aCalendarWindowClosesInEachRecipientsZone() {
        digest("at: '0 9 * * *'");
        hub.advanceTo(LocalTime.of(20, 0), ZoneOffset.UTC);
        shop.put("/v1/users/sam", "{'time_zone': 'Asia/Tokyo'}");
        send("'recipients': ['sam', 'kim']");

        hub.advanceTo(LocalTime.of(9, 0), ZoneId.of("Asia/Tokyo"));
        assertThat(List.of(inboxOf("sam"), inboxOf("kim"))).map(List::size).containsExactly(1, 0);
        hub.advanceTo(LocalTime.of(9, 0), ZoneId.of("Europe/London"));
        assertThat(inboxOf("kim")).hasSize(1);
    }

    @Test
    void aLeadingEventGoesAtOnceAndAloneMakesNoSecondMessage() {
        digest("window: 10m, leading: true");
        like("kim", "Ana", "bike");
        Stream.of("Ana", "Bo", "Cy").forEach(who -> like("sam", who, "bike"));
        assertThat(inboxOf("sam")).containsExactly("1 for bike: Ana");

        advance(10);
        assertThat(inboxOf("kim")).containsExactly("1 for bike: Ana");
        advance(1);
        like("sam", "Di", "bike");

        assertThat(inboxOf("sam")).containsExactly("1 for bike: Ana", "2 for bike: Bo Cy", "1 for bike: Di");
    }

    @Test
    void anEventJoinsWhenItReachesTheStepAndOneRunGoesOn() {
        define("[{wait: 5m}, {digest: {window: 10m}}, {send: [inbox]}]");
        like("sam", "Ana", "bike");
        advance(2);
        like("sam", "Bo", "bike");

        Stream.of(3, 2, 7).forEach(this::advance);
        assertThat(inboxOf("sam")).isEmpty();
        Stream.of(1, 60).forEach(this::advance);

        assertThat(inboxOf("sam")).containsExactly("2 for bike: Ana Bo");
    }

    @Test
    void aConditionThatHoldsChangesNothingAndOneThatFailsLetsTheEventPass() {
        define("[{digest: {window: 10m}, unless: params.urgent}, {send: [inbox]}]");
        like("sam", "Ana", "bike");
        like("sam", "Bo", "bike");
        send("'recipients': ['sam'], 'template_params': {'urgent': true}");

        advance(10);

        assertThat(inboxOf("sam")).containsExactly("1 for bike: Kim", "2 for bike: Ana Bo");
    }

    @Test
    void cancellingAnEventTakesOnlyThatEventOutWhetherItIsTheFirstOrTheLast() {
        digest("window: 10m");
        Stream.of("Ana", "Bo", "Cy").forEach(who -> like("sam", who, "bike", "'key': '" + who + "'"));
        like("kim", "Di", "bike", "'key': 'Di'");

        assertThat(Stream.of("Ana", "Cy", "Di").map(this::cancel)).containsOnly(1);
        advance(10);

        assertThat(inboxOf("sam")).containsExactly("1 for bike: Bo");
        assertThat(inboxOf("kim")).isEmpty();
        assertThat(cancel("Bo")).isZero();
    }

    @Test
    void anEventThatIsPausedAtTheCloseGoesOnAloneAtItsResume() {
        digest("window: 10m");
        like("sam", "Ana", "bike");
        Sent paused = like("sam", "Bo", "bike");

        paused.steer("pause");
        advance(10);
        assertThat(inboxOf("sam")).hasSize(1);
        paused.steer("resume");

        assertThat(inboxOf("sam")).containsExactly("1 for bike: Ana", "1 for bike: Bo");
    }

    @Test
    void anEditOpensNoSecondWindowAndMayShortenTheOpenOne() {
        digest("window: 7d");
        like("sam", "Ana", "bike");
        define("[{wait: 1m}, {digest: {window: 9m}}, {send: [inbox], template: again}]");
        like("sam", "Bo", "bike");

        Stream.of(1, 9).forEach(this::advance);

        assertThat(inboxOf("sam")).containsExactly("Again: 2 for bike: Ana Bo");
        assertThat(hub.count("digest_window")).isZero();
    }

    @Test
    void aDigestThatWouldBeTooLongShowsFewerItemsAndStillCountsAll() {
        digest("window: 10m");
        String name = "x".repeat(300);
        IntStream.range(0, 8).forEach(event -> like("sam", name, "bike"));

        advance(10);

        assertThat(inboxOf("sam")).containsExactly("8 for bike:" + (" " + name).repeat(4));
    }

    @Test
    void theCountHasThePluralFormsOfItsTemplatesLanguage() {
        String forms =
                "{{#digest.count.one}}one{{/digest.count.one}}{{#digest.count.few}}few{{/digest.count.few}}{{#digest.count.other}}other{{/digest.count.other}}";
        types.define("flow", """
                class: normal
                steps: [{digest: {window: 1m}}, {send: [inbox]}]
                templates: {1: {inbox: {body: "%1$s"}, locales: {ru: {inbox: {body: "%1$s"}}}}}
                """.formatted(forms));

        assertThat(Stream.of("en 1", "en 21", "ru 21", "ru 3", "uk 21")
                        .map(given -> shop.post(
                                        "/v1/previews",
                                        "{'notification_type': 'flow', 'locale': '%s', 'simulate': {'events': %s}}"
                                                .formatted((Object[]) given.split(" ", -1)))
                                .at("/steps/1/channels/inbox/body")))
                .containsExactly("one", "other", "one", "few", "other");
    }

    @Test
    void anErasureReachesEventsInAWindowAndInADigest() {
        digest("window: 10m");
        like("samantha", "Anastasia", "bike");
        advance(10);
        like("samantha", "Bartholomew", "bike");
        assertThat(columnsHolding("Anastasia")).contains("notification.params");

        erase("samantha");
        assertThat(columnsHolding("samantha", "Anastasia", "Bartholomew")).isEmpty();

        advance(1);
        like("samantha", "Cy", "bike");
        advance(9);
        assertThat(inboxOf("samantha")).containsExactly("1 for bike: Cy");
    }

    @Test
    void anEventCannotHaveAttachments() {
        define("[{digest: {window: 1m}}, {send: [email]}]");

        assertThat(shop.post(
                                "/v1/notifications",
                                "{'notification_type': 'flow', 'recipients': ['sam'], 'attachments': [{'filename': 'a', 'content_base64': 'YQ=='}]}")
                        .errors())
                .containsExactly("attachments: cannot be given for a type with a digest");
    }

    @Test
    void anEventThatExpiresFirstIsLeftOutAndOneThatExpiresSoonAfterTakesNoOtherWithIt() {
        define("[{digest: {window: 10m}}, {wait: 1h}, {send: [inbox]}]");
        like("sam", "Ana", "bike");
        like("sam", "Bo", "bike", "'expire_at': '" + inMinutes(5) + "'");
        like("sam", "Cy", "bike", "'expire_at': '" + inMinutes(20) + "'");

        Stream.of(10, 60).forEach(this::advance);

        assertThat(inboxOf("sam")).containsExactly("2 for bike: Ana Cy");
    }
}
