package dev.barid.upgrade;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import dev.barid.app.jobs.JobScheduler;
import dev.barid.delivery.search.DeliverySearchStore;
import dev.barid.infra.db.Row;
import dev.barid.retention.DatabaseContents;
import dev.barid.testing.Api;
import dev.barid.testing.TestHub;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** The deliveries that had ended before an upgrade stay in their own table. The tests are steps on one paused hub. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("own-hub")
class EarlierHistoryTest {
    private record Earlier(UUID id, String userId, String addressHash, String messageId) {}

    private GreenMail imap;
    private TestHub hub;
    private Api shop;
    private Earlier earlier;

    @BeforeAll
    void start() throws Exception {
        var release = new Release("4c3eace");
        imap = UpgradeTest.bounceMailbox();
        Path home = Files.createTempDirectory("barid-upgrade");
        HomeArchive.unpack(release.home(), home, file -> true);
        hub = new TestHub(home, release.facts().killedAt().plusSeconds(60))
                .set("IMAP_PORT", Integer.toString(imap.getImap().getPort()))
                .set("BARID_PAUSED", "true");
        Files.writeString(
                home.resolve("providers/fcm.yaml"), hub.simulator.push().fcmAccountFile());
        shop = hub.start().as("shop");
        hub.settle();
        earlier = hub.jdbc()
                .sql("""
                        SELECT * FROM delivery_v10
                        WHERE tenant = 'shop' AND channel = 'sms' AND state = 'DELIVERED' AND user_id IS NOT NULL
                            AND id NOT IN (SELECT id FROM work UNION ALL SELECT id FROM delivery_state)
                        ORDER BY id LIMIT 1
                        """)
                .query(Row.mapper(row -> new Earlier(
                        row.id("id"), row.text("user_id"), row.text("address_hash"), row.text("provider_message_id"))))
                .single();
    }

    @AfterAll
    void stop() {
        hub.close();
        imap.stop();
    }

    private List<UUID> search(String text, String... addressHashes) {
        return hub.bean(DeliverySearchStore.class).matching(text, List.of(addressHashes), 1_000);
    }

    private Api.Answer delivery() {
        return shop.get("/v1/deliveries/" + earlier.id());
    }

    @Test
    @Order(1)
    void aSearchFindsOneByItsUserItsAddressAndItsMessageId() {
        assertThat(search(earlier.userId())).contains(earlier.id());
        assertThat(search("", earlier.addressHash())).contains(earlier.id());
        assertThat(search(earlier.messageId())).containsExactly(earlier.id());
    }

    @Test
    @Order(2)
    void anErasureLeavesItsStateAndNothingThatNamesItsRecipient() {
        String phone = shop.get("/v1/users/" + earlier.userId()).at("/phone");
        var contents = new DatabaseContents(hub);
        assertThat(contents.columnsHolding(phone)).contains("delivery_v10.addressee");

        String erasure = shop.post("/v1/erasures", "{'user_id': '" + earlier.userId() + "'}")
                .at("/erasure_id");
        eventually(() ->
                assertThat(shop.get("/v1/erasures/" + erasure).at("/state")).isEqualTo("DONE"));

        assertThat(search(earlier.userId(), earlier.addressHash())).isEmpty();
        assertThat(contents.columnsHolding(phone)).isEmpty();
        assertThat(delivery().at("/state")).isEqualTo("DELIVERED");
        assertThat(delivery().json().path("user_id").isNull()).isTrue();
    }

    @Test
    @Order(3)
    void retentionDropsTheirDaysAndKeepsOneThatAwaitsAReceiptInItsList() {
        Map<String, Object> kept = hub.jdbc().sql("""
                        UPDATE delivery_v10 SET state = 'PROVIDER_ACCEPTED', watch_until = claimed_at + interval '100 days'
                        WHERE id = (SELECT id FROM delivery_v10 WHERE tenant = 'shop' AND state = 'DELIVERED' AND NOT campaign
                                    AND id NOT IN (SELECT last_id FROM delivery_range UNION ALL SELECT id FROM delivery_state)
                                    ORDER BY id DESC LIMIT 1)
                        RETURNING id::text, notification_id::text
                        """).query().singleRow();

        hub.advance(Duration.ofDays(40));

        eventually(() -> {
            hub.bean(JobScheduler.class).runNow("retention");
            assertThat(hub.count("pg_inherits WHERE inhparent = 'delivery_v10'::regclass"))
                    .isZero();
        });
        assertThat(delivery().status()).isEqualTo(404);
        assertThat(shop.get("/v1/notifications/" + kept.get("notification_id") + "/deliveries")
                        .text())
                .contains((String) kept.get("id"));
    }
}
