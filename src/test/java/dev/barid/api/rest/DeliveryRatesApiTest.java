package dev.barid.api.rest;

import static dev.barid.testing.Eventually.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class DeliveryRatesApiTest extends HubTest {
    private static List<String> ratesOf(JsonNode rates) {
        return Stream.of("accepted", "provider_accepted", "delivered", "read")
                .map(fact -> rates.at("/" + fact + "/rate").asString())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", 'spread': '1ms'"})
    void whatAChannelCannotTellIsUnknownAndNotZero(String timing) {
        String recipients = Stream.of(
                        PHONE + "', 'email': '" + EMAIL,
                        twilio.recipientFor(ForcedOutcome.UNDELIVERED) + "', 'email': '"
                                + smtp.recipientFor(ForcedOutcome.INVALID_RECIPIENT),
                        twilio.recipientFor(ForcedOutcome.REFUSED),
                        twilio.recipientFor(ForcedOutcome.NO_RECEIPT))
                .map(to -> "{'phone': '" + to + "'}")
                .collect(joining(","));
        Sent sent = shop.send("{'notification_type': 'both', 'recipients': [" + recipients + "]" + timing + "}");
        hub.advance(Duration.ofSeconds(2));

        eventually(() -> assertThat(ratesOf(sent.status().at("/rates_by_channel/sms")))
                .containsExactly("1.0", "0.75", "0.25", "unknown"));
        eventually(() -> assertThat(sent.status()
                        .at("/rates_by_channel/sms/delivered/coverage")
                        .asDouble())
                .isEqualTo(0.75));
        assertThat(ratesOf(sent.status().at("/rates_by_channel/email")))
                .containsExactly("0.5", "0.5", "unknown", "unknown");
        assertThat(sent.status().at("/rates/delivered").toString())
                .isEqualTo(
                        "{\"count\":1,\"of\":6,\"unknown\":2,\"coverage\":0.6666666666666666,\"rate\":0.16666666666666666}");
    }

    @Test
    void whatIsKnownToHaveFailedIsZeroAndWhatWaitsIsUnknown() {
        Sent refused = shop.sendCode("plain", twilio.recipientFor(ForcedOutcome.REFUSED))
                .await("FAILED_PERMANENT rejected");
        Sent later = shop.send("{'notification_type': 'both', 'recipients': ['u1'], 'schedule_at': '"
                + hub.clock.instant().plusSeconds(60) + "'}");

        assertThat(ratesOf(refused.status().path("rates"))).containsExactly("1.0", "0.0", "0.0", "0.0");
        assertThat(ratesOf(later.status().path("rates"))).containsExactly("1.0", "unknown", "unknown", "unknown");
    }
}
