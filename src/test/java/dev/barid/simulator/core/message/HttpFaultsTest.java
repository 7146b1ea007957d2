package dev.barid.simulator.core.message;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.SimulatorFixture;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpFaultsTest extends SimulatorFixture {
    @Test
    void theRateLimitHoldsInEveryWindowAndRefusedCallsUseNoneOfIt() {
        twilio.setFaults(Faults.NONE.withRateLimit(2));

        List<Integer> statuses = new ArrayList<>();
        for (int millisLater : new int[] {0, 600, 399, 1, 0, 600}) {
            clock.advance(Duration.ofMillis(millisLater));
            statuses.add(sendSms(TO).statusCode());
        }

        assertThat(statuses).containsExactly(201, 201, 429, 201, 429, 201);
    }

    @Test
    void aThrottledCallSkipsTheLatency() {
        twilio.setFaults(Faults.NONE.withThrottledShare(1).withLatency(Duration.ofHours(1)));

        assertThat(sendSms(TO).statusCode()).isEqualTo(429);
    }

    @Test
    @Tag("slow")
    void theSameShareThrottlesTheSameCallsEveryTime() {
        List<Integer> first = statusesUnder(Faults.NONE.withThrottledShare(0.25));

        assertThat(Collections.frequency(first, 429)).isBetween(15, 35);
        assertThat(statusesUnder(Faults.NONE.withThrottledShare(0.25))).isEqualTo(first);
    }

    @Test
    void retryAfterComesOnlyWhenSetAndOnlyWithA429Or503() {
        assertThat(retryAfterFor(ForcedOutcome.THROTTLED)).isEmpty();

        twilio.setFaults(Faults.NONE.withRetryAfter("7"));

        assertThat(retryAfterFor(ForcedOutcome.THROTTLED)).contains("7");
        assertThat(retryAfterFor(ForcedOutcome.UNAVAILABLE)).contains("7");
        assertThat(retryAfterFor(ForcedOutcome.SERVER_ERROR)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"500, application/json", "503, application/json", "502, text/html", "504, text/html"})
    void anOutageAnswersSendsAndLookUpsAlike(int status, String contentType) {
        twilio.setFaults(Faults.NONE.withServerError(status));

        HttpResponse<String> reply = sendSms(TO);

        assertThat(reply.statusCode()).isEqualTo(status);
        assertThat(reply.headers().firstValue("Content-Type").orElseThrow()).startsWith(contentType);
        assertThat(start(rawCreate("").GET()).join().statusCode()).isEqualTo(status);
    }

    @Test
    void aRefusedLoginTurnsAwayTheRightCredentials() {
        twilio.setFaults(Faults.NONE.withRefusedLogin(true));

        assertThat(sendSms(TO).statusCode()).isEqualTo(401);
    }

    @Test
    void aListenerHearsOfACallBeforeItsLatencyIsOver() {
        List<MessageCall> notified = new CopyOnWriteArrayList<>();
        twilio.onCall(notified::add);
        twilio.setFaults(Faults.NONE.withLatency(Duration.ofHours(1)));

        var reply = startSms(TO);

        soon().untilAsserted(
                        () -> assertThat(notified).extracting(MessageCall::to).containsExactly(TO));
        assertThat(reply).isNotDone();
    }

    @Test
    void aListenerThatThrowsDoesNotSpoilTheCall() {
        twilio.onCall(call -> {
            throw new IllegalStateException();
        });

        assertThat(sendSms(TO).statusCode()).isEqualTo(201);
    }

    @Test
    void manyHangingCallsBlockNoOtherAndAResetDropsThem() {
        twilio.setFaults(Faults.NONE.withHang(true));
        var hanging = IntStream.range(0, 200).mapToObj(i -> startSms(TO)).toList();
        soon().until(() -> twilio.calls().size() == 200);
        assertThat(sendSms(twilio.recipientFor(ForcedOutcome.OPTED_OUT)).statusCode())
                .isEqualTo(400);

        twilio.reset();

        soon().until(() -> hanging.stream().allMatch(CompletableFuture::isCompletedExceptionally));
        assertThat(twilio.calls()).isEmpty();
        assertThat(twilio.faults()).isEqualTo(Faults.NONE);
    }

    private Optional<String> retryAfterFor(ForcedOutcome outcome) {
        return sendSms(twilio.recipientFor(outcome)).headers().firstValue("Retry-After");
    }

    private List<Integer> statusesUnder(Faults faults) {
        twilio.setFaults(faults);
        return IntStream.range(0, 100).mapToObj(i -> sendSms(TO).statusCode()).toList();
    }
}
