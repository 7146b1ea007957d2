package dev.barid.retention;

import static dev.barid.testing.Eventually.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.ingress.file.audience.SecretColumns;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.time.Duration;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SecretColumnsTest extends HubTest {
    private static final String FILE = "phone,first name,voucher\n" + PHONE + ",Sam,V-493021\n";

    private static String offerTo(String audience, String more) {
        return "{'notification_type': 'offer', 'audience_id': '" + audience + "'" + more + "}";
    }

    private Set<String> holdersAfterWiping() {
        hub.bean(SecretColumns.class).wipeUsed();
        return new DatabaseContents(hub).columnsHolding("V-493021");
    }

    @Test
    void aSecretColumnGoesWithTheLastCampaignThatNeedsItAndTheRestOfTheAudienceStays() {
        String audience = shop.audienceOf(FILE);
        Sent later = shop.send(
                offerTo(audience, ", 'schedule_at': '" + hub.clock.instant().plusSeconds(600) + "'"));
        shop.send(offerTo(audience, "")).await("DELIVERED");
        assertThat(holdersAfterWiping()).containsExactly("audience_chunk.members");

        hub.advance(Duration.ofMinutes(10));
        later.await("DELIVERED");

        assertThat(twilio.calls())
                .extracting(call -> call.text())
                .containsExactly("Hi Sam, use V-493021", "Hi Sam, use V-493021");
        assertThat(holdersAfterWiping()).isEmpty();
        assertThat(shop.post("/v1/notifications", offerTo(audience, "")).errors())
                .singleElement()
                .asString()
                .contains("audience_id", "voucher", "upload the file again");
        Sent other = shop.send("{'notification_type': 'both', 'audience_id': '" + audience + "'}");
        eventually(() -> assertThat(other.counts()).containsEntry("DELIVERED", 1));
    }

    @Test
    void anAudienceOfManyChunksIsWipedToItsEnd() {
        String notes = "n".repeat(30_000);
        String audience = shop.audienceOf(Stream.of(phones(0, 400))
                .map(phone -> phone + ",Sam,V-493021," + notes)
                .collect(joining("\n", "phone,first name,voucher,notes\n", "")));
        shop.send(offerTo(audience, ", 'schedule_at': '" + hub.clock.instant().plusSeconds(600) + "'"))
                .steer("cancel");

        eventually(() ->
                assertThat(hub.count("campaign WHERE finished_at IS NOT NULL")).isOne());
        assertThat(hub.count("audience_chunk")).isGreaterThan(20);
        assertThat(holdersAfterWiping()).isEmpty();
    }

    @Test
    void aFileIsStillKnownAsARepeatOnceItsSecretsAreGone() {
        String path = "/v1/imports/notifications?notification_type=plain";
        String file = "phone,code\n" + PHONE + ",V-493021\n";
        new Sent(shop, shop.postExactly(path, file).at("/notification_id")).await("DELIVERED");

        assertThat(holdersAfterWiping()).isEmpty();
        assertThat(shop.postExactly(path, file).rowErrors())
                .singleElement()
                .asString()
                .contains("is a repeat");
        assertThat(shop.postExactly(path, file.replace("V-", "W-")).at("/accepted"))
                .isEqualTo("1");
    }
}
