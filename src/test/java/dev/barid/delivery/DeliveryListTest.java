package dev.barid.delivery;

import static dev.barid.testing.Eventually.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class DeliveryListTest extends HubTest {
    private static final int USERS = 2_300;

    /** The rows of a list's deliveries, from all its pages. */
    private List<Integer> rowsOf(Sent sent, String query) {
        var rows = new ArrayList<Integer>();
        String cursor = "";
        do {
            JsonNode page = shop.get("/v1/notifications/" + sent.id() + "/deliveries?" + query + "&cursor=" + cursor)
                    .json();
            page.path("data").forEach(delivery -> rows.add(delivery.path("row").asInt()));
            cursor = page.path("next_cursor").stringValue("");
        } while (!cursor.isEmpty());
        return rows;
    }

    @Test
    void aCampaignNeedsARangeForEachBatchAndItsPagesHoldEachDeliveryOnce() {
        hub.admin().post("/admin/v1/pause", "{'class': 'bulk'}");
        // Every thousandth user has no phone. The header is row 1.
        String audience = shop.audienceOf("user_id,phone\n"
                + IntStream.rangeClosed(2, USERS + 1)
                        .mapToObj(row -> "u" + row + "," + (row % 1_000 == 250 ? "" : "+44740010%04d".formatted(row)))
                        .collect(joining("\n")));
        Sent sent = shop.send(
                "{'notification_type': 'news', 'template_params': {'code': '1'}, 'audience_id': '" + audience + "'}");
        eventually(() -> assertThat(hub.countDeliveries("true")).isGreaterThanOrEqualTo(2_000));
        Sent between = shop.sendCode("news", PHONE);
        eventually(() -> {
            hub.advance(Duration.ofMinutes(1));
            assertThat(hub.countDeliveries("true")).isEqualTo(USERS + 1);
        });

        assertThat(hub.count("delivery_range WHERE notification_id = '" + sent.id() + "'"))
                .isBetween(2L, 5L);
        assertThat(rowsOf(sent, "limit=500"))
                .containsExactlyElementsOf(
                        IntStream.rangeClosed(2, USERS + 1).boxed().toList());
        assertThat(rowsOf(sent, "limit=2&state=SUPPRESSED")).containsExactly(250, 1_250, 2_250);
        assertThat(rowsOf(sent, "limit=500&state=PLANNED")).hasSize(USERS - 3).doesNotHaveDuplicates();
        assertThat(rowsOf(between, "limit=500")).containsExactly(1);
    }
}
