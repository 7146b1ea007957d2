package dev.barid.simulator.twilio;

import static dev.barid.simulator.twilio.TwilioSdk.sms;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.twilio.exception.ApiException;
import com.twilio.rest.api.v2010.account.Message;
import com.twilio.rest.api.v2010.account.MessageReader;
import dev.barid.simulator.SimulatorFixture;
import dev.barid.simulator.TestSimulator;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TwilioLookUpTest extends SimulatorFixture {
    @ParameterizedTest
    @EnumSource(names = {"IN_ORDER", "HELD", "NONE"})
    void aMessageIsDeliveredWhetherOrNotAReceiptSaysSo(ReceiptMode receipts) {
        twilio.setFaults(Faults.NONE.withReceipts(receipts));

        Message message = sdk.fetch(sdk.send(sms(TO)).getSid());

        assertThat(message.getStatus()).isEqualTo(Message.Status.DELIVERED);
        assertThat(message.getDateSent().toInstant()).isEqualTo(START);
    }

    @ParameterizedTest
    @CsvSource({"+15005550112, SENT,", "+15005550111, UNDELIVERED, 30007", "+15005530036, FAILED, 30036"})
    void aForcedNumberDecidesTheFinalStatus(String to, Message.Status status, Integer errorCode) {
        Message message = sdk.fetch(sdk.send(sms(to)).getSid());

        assertThat(message.getStatus()).isEqualTo(status);
        assertThat(message.getErrorCode()).isEqualTo(errorCode);
    }

    @Test
    void aMessageStaysQueuedThroughTheReceiptDelayAndEscapesDateFilters() {
        twilio.setFaults(Faults.NONE.withReceiptDelay(Duration.ofHours(1)));

        assertThat(sdk.fetch(sdk.send(sms(TO)).getSid()).getStatus()).isEqualTo(Message.Status.QUEUED);
        assertThat(bodies(Message.reader().setTo(TO))).containsExactly("hi");
        assertThat(bodies(Message.reader().setDateSentAfter(now().minusDays(1))))
                .isEmpty();
    }

    @Test
    void aMessageIsNotFoundAfterAReset() {
        String sid = sdk.send(sms(TO)).getSid();

        twilio.reset();

        assertThat(catchThrowableOfType(ApiException.class, () -> sdk.fetch(sid))
                        .getCode())
                .isEqualTo(20404);
    }

    @Test
    void aLookUpNeedsTheCredentialsAndIsNotLoggedAsACall() {
        String sid = sdk.send(sms(TO)).getSid();
        var stranger = new TwilioSdk(simulator.url(), TestSimulator.TWILIO_ACCOUNT_SID, "wrong");

        assertThat(catchThrowableOfType(ApiException.class, () -> stranger.fetch(sid))
                        .getCode())
                .isEqualTo(20003);
        assertThat(twilio.calls()).hasSize(1);
    }

    @Test
    void theListRunsNewestFirstAndKeepsItsFilterAcrossPages() {
        for (int i = 1; i <= 5; i++) {
            sdk.send(sms(TO, "m" + i));
            sdk.send(sms("+15555550124", "other"));
        }

        assertThat(bodies(Message.reader().setTo(TO).setFrom(FROM).setPageSize(2L)))
                .containsExactly("m5", "m4", "m3", "m2", "m1");
        assertThat(bodies(Message.reader().setFrom("+15555550199"))).isEmpty();
    }

    @Test
    void aMessageThatArrivesBetweenTwoPagesRepeatsNothing() {
        sdk.send(sms(TO, "old"));
        sdk.send(sms(TO, "new"));
        MessageReader reader = Message.reader().setPageSize(1L);
        var first = reader.firstPage(sdk.client);

        sdk.send(sms(TO, "newer"));

        assertThat(first.getRecords()).extracting(Message::getBody).containsExactly("new");
        assertThat(reader.nextPage(first, sdk.client).getRecords())
                .extracting(Message::getBody)
                .containsExactly("old");
    }

    @Test
    void timeBoundsAreInclusive() {
        for (String body : List.of("early", "on time", "late")) {
            clock.advance(Duration.ofSeconds(1));
            sdk.send(sms(TO, body));
        }
        ZonedDateTime middle = now().minusSeconds(1);

        assertThat(bodies(Message.reader().setDateSentAfter(middle).setDateSentBefore(middle)))
                .containsExactly("on time");
    }

    @ParameterizedTest
    @CsvSource({
        "DateSent=2026-01-02, 1",
        "DateSent=2026-01-03, 0",
        "DateSent%3C=2026-01-02, 1",
        "DateSent%3C=2026-01-01, 0",
        "DateSent%3E=2026-01-02, 1",
        "DateSent%3E=2026-01-03, 0"
    })
    void aBareDateStandsForItsWholeDay(String query, int found) {
        sdk.send(sms(TO));

        assertThat(json(list(query)).get("messages").size()).isEqualTo(found);
    }

    @ParameterizedTest
    @ValueSource(strings = {"PageSize=0", "PageSize=1001", "Page=-1", "PageToken=x", "DateSent=yesterday"})
    void aMalformedQueryIsRefused(String query) {
        assertThat(list(query).statusCode()).isEqualTo(400);
    }

    private HttpResponse<String> list(String query) {
        HttpRequest.Builder request = rawCreate("");
        return start(request.uri(URI.create(request.build().uri() + "?" + query))
                        .GET())
                .join();
    }

    private List<String> bodies(MessageReader reader) {
        List<String> bodies = new ArrayList<>();
        reader.read(sdk.client).forEach(message -> bodies.add(message.getBody()));
        return bodies;
    }

    private ZonedDateTime now() {
        return clock.instant().atZone(ZoneOffset.UTC);
    }
}
