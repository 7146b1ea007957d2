package dev.barid.notification;

import static dev.barid.testing.Eventually.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.HubTest;
import java.time.Duration;
import java.util.Collections;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.StringUtils;

/** Parameters and messages that are too large to be read with their batch, and work that takes several batches. */
@Tag("slow")
class LargeContentTest extends HubTest {
    private static final int RECIPIENTS = 12;

    /** About 300 KB, all of which is rendered. */
    private static String itemsFor(String who) {
        return "["
                + String.join(",", Collections.nCopies(1_000, "{'quantity': 1, 'name': '%s'}".formatted(nameFor(who))))
                + "]";
    }

    private static String nameFor(String who) {
        return who + "-" + "x".repeat(270);
    }

    private static String order(String shared, IntFunction<String> own, String schedule) {
        return "{'notification_type': 'order.update', 'template_params': {'order_id': '7', 'status': 'paid', 'items': %s}, 'recipients': [%s] %s}"
                .formatted(
                        shared,
                        IntStream.range(0, RECIPIENTS)
                                .mapToObj(index -> "{'email': 'p%d@example.org', 'params': {%s}}"
                                        .formatted(index, own.apply(index)))
                                .collect(joining(",")),
                        schedule);
    }

    private String inAnHour() {
        return ", 'schedule_at': '" + hub.clock.instant().plus(Duration.ofHours(1)) + "'";
    }

    private void eachGotOneMailWith(Function<MessageCall, String> name) {
        eventually(() -> assertThat(smtp.calls()).hasSize(RECIPIENTS));
        assertThat(smtp.calls()).extracting(MessageCall::to).doesNotHaveDuplicates();
        assertThat(smtp.calls())
                .extracting(mail -> StringUtils.countOccurrencesOf(mail.text(), name.apply(mail)))
                .containsOnly(1_000);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachRecipientGetsALargeListOfTheirOwn(boolean scheduled) {
        shop.send(order(
                "[]", index -> "'items': " + itemsFor("p" + index + "@example.org"), scheduled ? inAnHour() : ""));
        hub.advance(Duration.ofHours(1));

        eachGotOneMailWith(mail -> nameFor(mail.to()));
    }

    @Test
    void allRecipientsGetTheLargeListThatTheyShare() {
        shop.send(order(itemsFor("all"), index -> "'order_id': '" + index + "'", ""));

        eachGotOneMailWith(mail -> nameFor("all"));
    }

    @Test
    void moreLargeRequestsFallDueTogetherThanOneBatchHolds() {
        for (int index = 0; index < RECIPIENTS; index++) {
            String to = "p" + index + "@example.org";
            shop.send(
                    "{'notification_type': 'order.update', 'template_params': {'order_id': '7', 'status': 'paid', 'items': %s}, 'recipients': [{'email': '%s'}] %s}"
                            .formatted(itemsFor(to), to, inAnHour()));
        }
        hub.advance(Duration.ofHours(1));

        eachGotOneMailWith(mail -> nameFor(mail.to()));
    }
}
