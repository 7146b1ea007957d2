package dev.barid.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.Manual;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs the recipes of the manual: their files, and their calls as they are written. */
@Tag("slow")
class RecipesTest extends WorkflowTestBase {
    private static final Pattern CALL = Pattern.compile("(?m)^api POST (\\S+) '(.*)'$");

    private record Call(String path, String body) {}

    @BeforeEach
    void giveSamAProfile() {
        shop.put("/v1/users/sam", "{'email': '" + EMAIL + "', 'time_zone': 'Asia/Tokyo'}");
    }

    /** Defines the recipe's type, and returns its calls. */
    private List<Call> recipe(String type) {
        List<String> blocks = Manual.examplesIn(Path.of("docs/workflows.md"));
        String file = Manual.example("workflows.md", "catalog/types/" + type + ".yaml");
        String calls = blocks.get(blocks.indexOf(file) + 1);
        assertThat((file + calls).lines()).hasSizeLessThan(20);
        types.define(type, file);
        return CALL.matcher(calls)
                .results()
                .map(call -> new Call("/v1/" + call.group(1), call.group(2)))
                .toList();
    }

    private void make(Call call) {
        shop.given("POST", call.path(), call.body());
    }

    @Test
    void twelvePeopleLikedYourListing() {
        Call like = recipe("listing.liked").get(0);

        IntStream.range(0, 12).forEach(any -> make(like));
        advance(10);
        make(like);
        advance(10);

        assertThat(inboxOf("sam")).containsExactly("12 people liked Red bike", "Kim liked Red bike");
    }

    @Test
    void aCartReminderThatAPurchaseCancels() {
        List<Call> calls = recipe("cart.reminder");

        calls.forEach(this::make);
        advance(240);
        assertThat(smtp.calls()).isEmpty();

        make(calls.get(0));
        make(calls.get(0));
        advance(240);
        assertThat(smtp.calls()).extracting(MessageCall::subject).containsExactly("Your cart is waiting");
    }

    @Test
    void pushNowAndEmailIfUnread() {
        shop.put("/v1/users/sam/devices/" + "5a".repeat(32), "{'platform': 'apns'}");
        Call message = recipe("message.received").get(0);

        make(message);
        readInboxOf("sam");
        make(message);
        advance(30);

        assertThat(hub.countDeliveries("channel = 'push' AND state = 'PROVIDER_ACCEPTED'"))
                .isEqualTo(2);
        assertThat(smtp.calls()).extracting(MessageCall::subject).containsExactly("An unread message");
    }

    @Test
    void everyoneWhoWatchesAListing() {
        recipe("listing.reduced").forEach(this::make);

        assertThat(Stream.of("sam", "kim", "seller").map(this::inboxOf))
                .containsExactly(List.of("Red bike is now £80"), List.of("Red bike is now £80"), List.of());
    }

    @Test
    void aWeeklySummary() {
        Call sale = recipe("shop.sold").get(0);
        ZonedDateTime now = hub.clock.instant().atZone(ZoneId.of("Asia/Tokyo"));
        ZonedDateTime monday =
                now.with(TemporalAdjusters.nextOrSame(DayOfWeek.MONDAY)).with(LocalTime.of(9, 0));
        Duration untilMonday = Duration.between(now, monday.isAfter(now) ? monday : monday.plusWeeks(1));

        IntStream.range(0, 3).forEach(any -> make(sale));
        hub.advance(untilMonday.minusMillis(1));
        assertThat(smtp.calls()).isEmpty();
        hub.advance(Duration.ofMillis(1));

        assertThat(smtp.calls()).extracting(MessageCall::subject).containsExactly("Your week: 3 sold");
        assertThat(smtp.calls().get(0).text()).startsWith("Red bike, Red bike, Red bike");
    }
}
