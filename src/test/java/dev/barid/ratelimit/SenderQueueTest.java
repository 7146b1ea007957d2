package dev.barid.ratelimit;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.twilio.TwilioSimulator;
import dev.barid.testing.HubTest;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The test home sends to New Zealand from an ordinary number, with no tuning. */
@Tag("slow")
class SenderQueueTest extends HubTest {
    private static final String CODE_TO = "+64211239999";

    @Test
    void aCodeOvertakesAThousandCampaignTextsFromItsSenderAndFindsNoQueueAtTheProvider() {
        shop.sendCode(
                "news",
                IntStream.range(0, 1_000).mapToObj("+6421123%04d"::formatted).toArray(String[]::new));
        eventually(() -> assertThat(twilio.calls()).hasSizeGreaterThanOrEqualTo(2));

        shop.sendCode("plain", CODE_TO);
        int sentBefore = twilio.calls().size();
        shop.sendCode("news", PHONE);

        eventually(() -> assertThat(twilio.callsTo(CODE_TO)).hasSize(1));
        MessageCall code = twilio.callsTo(CODE_TO).get(0);
        assertThat(twilio.calls().stream()
                        .filter(call -> call.from().equals(code.from()))
                        .toList()
                        .indexOf(code))
                .isBetween(2, sentBefore + 3);
        assertThat(((TwilioSimulator) twilio).leavesAt(code.messageId()).orElseThrow())
                .isBefore(code.at().plusSeconds(2));
        eventually(() -> assertThat(twilio.callsTo(PHONE))
                .as("another sender's campaign")
                .hasSize(1));
    }

    @Test
    void tenantsShareASendersRateByTheirWeights() throws Exception {
        hub.withRouteStopped("sms.bulk", () -> {
            shop.sendCode(
                            "news",
                            IntStream.range(0, 50)
                                    .mapToObj("+6421100%04d"::formatted)
                                    .toArray(String[]::new))
                    .awaitAll("PLANNED", 50);
            hub.as("heavy")
                    .sendCode(
                            "news",
                            IntStream.range(0, 50)
                                    .mapToObj("+6421300%04d"::formatted)
                                    .toArray(String[]::new))
                    .awaitAll("PLANNED", 50);
        });

        eventually(() -> assertThat(twilio.calls()).hasSizeGreaterThanOrEqualTo(8));

        assertThat(twilio.calls().subList(0, 8))
                .filteredOn(call -> call.to().startsWith("+64211"))
                .as("the tenant of weight 1, beside one of weight 3")
                .hasSize(2);
    }
}
