package dev.barid.simulator.twilio;

import static dev.barid.simulator.twilio.TwilioSdk.sms;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.twilio.exception.ApiException;
import com.twilio.rest.api.v2010.account.Message;
import com.twilio.type.PhoneNumber;
import dev.barid.simulator.SimulatorFixture;
import dev.barid.simulator.TestSimulator;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.message.MessageCall;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TwilioCreateTest extends SimulatorFixture {
    @Test
    void aWellFormedMessageIsQueuedAndLogged() {
        Message message = sdk.send(sms(TO, "Grüße & 1+1").setValidityPeriod(60));

        assertThat(message.getSid()).matches("SM[0-9a-f]{32}");
        assertThat(message.getStatus()).isEqualTo(Message.Status.QUEUED);
        assertThat(message.getBody()).isEqualTo("Grüße & 1+1");
        assertThat(message.getDateCreated().toInstant()).isEqualTo(START);
        assertThat(message.getDateSent()).isNull();
        var fields = Map.of("To", TO, "From", FROM, "Body", "Grüße & 1+1", "ValidityPeriod", "60");
        assertThat(twilio.calls())
                .containsExactly(new MessageCall(
                        START, FROM, TO, null, "Grüße & 1+1", null, fields, 201, true, message.getSid()));
    }

    @Test
    void aRepeatedRequestIsANewMessage() {
        assertThat(sdk.send(sms(TO)).getSid()).isNotEqualTo(sdk.send(sms(TO)).getSid());
    }

    @Test
    void aMessagingServiceChoosesItsSenderOnlyAfterTheReply() {
        Message message = sdk.send(Message.creator(new PhoneNumber(TO), "MG" + "0".repeat(32), "hi"));

        assertThat(message.getStatus()).isEqualTo(Message.Status.ACCEPTED);
        assertThat(message.getFrom()).isNull();
        assertThat(message.getNumSegments()).isEqualTo("0");
        assertThat(sdk.fetch(message.getSid()).getFrom()).isNotNull();
        assertThat(sdk.fetch(message.getSid()).getNumSegments()).isEqualTo("1");
    }

    @Test
    void aWrongTokenIsRefusedAndTheCallIsStillLogged() {
        ApiException refusal =
                new TwilioSdk(simulator.url(), TestSimulator.TWILIO_ACCOUNT_SID, "wrong").refusalOf(sms(TO));

        assertThat(refusal.getStatusCode()).isEqualTo(401);
        assertThat(refusal.getCode()).isEqualTo(20003);
        assertThat(twilio.callsTo(TO))
                .extracting(MessageCall::status, MessageCall::accepted)
                .containsExactly(tuple(401, false));
    }

    @Test
    void theCredentialsOpenNoOtherAccount() {
        var elsewhere = Message.creator("AC" + "1".repeat(32), new PhoneNumber(TO), new PhoneNumber(FROM), "hi");

        assertThat(sdk.refusalOf(elsewhere).getCode()).isEqualTo(20003);
    }

    @ParameterizedTest
    @CsvSource({
        "From=Barid&Body=hi, 21604",
        "To=%zz&From=Barid&Body=hi, 21604",
        "To=+15555550123&From=Barid&Body=hi, 21211",
        "To=%2B15555550123&Body=hi, 21603",
        "To=%2B15555550123&From=TwelveLetters&Body=hi, 21212",
        "To=%2B15555550123&MessagingServiceSid=MG1&Body=hi, 21701",
        "To=%2B15555550123&From=%2B15555550123&Body=hi, 21266",
        "To=%2B15555550123&From=Barid&Body=, 21602",
        "To=%2B15555550123&From=Barid&Body=hi&ValidityPeriod=0, 20001",
        "To=%2B15555550123&From=Barid&Body=hi&ValidityPeriod=36001, 20001",
        "To=%2B15555550123&From=Barid&Body=hi&StatusCallback=/receipts, 21609"
    })
    void aMalformedRequestGetsTheCodeOfItsMistake(String form, int code) {
        HttpResponse<String> reply = start(rawCreate(form)).join();

        assertThat(reply.statusCode()).isEqualTo(400);
        assertThat(json(reply).get("code").asInt()).isEqualTo(code);
    }

    @Test
    void aBodyThatIsNotDeclaredAFormIsNotRead() {
        var request = rawCreate("To=%2B15555550123&From=Barid&Body=hi");

        assertThat(start(request).join().statusCode()).isEqualTo(201);
        assertThat(start(request.setHeader("Content-Type", "application/json"))
                        .join()
                        .statusCode())
                .isEqualTo(400);
    }

    @Test
    void aBodyMayHave1600CharactersAndNoMore() {
        assertThat(sdk.send(sms(TO, "a".repeat(1600))).getNumSegments()).isEqualTo("11");
        assertThat(sdk.refusalOf(sms(TO, "a".repeat(1601))).getCode()).isEqualTo(21617);
    }

    @ParameterizedTest
    @CsvSource({
        "INVALID_RECIPIENT, 400, 21211",
        "REFUSED, 400, 21617",
        "OPTED_OUT, 400, 21610",
        "THROTTLED, 429, 20429",
        "UNAVAILABLE, 503, 20503",
        "SERVER_ERROR, 500, 20500",
        "ACCOUNT_INCIDENT, 400, 20005"
    })
    void aForcedNumberGetsItsRefusal(ForcedOutcome outcome, int status, int code) {
        ApiException refusal = sdk.refusalOf(sms(twilio.recipientFor(outcome)));

        assertThat(refusal.getStatusCode()).isEqualTo(status);
        assertThat(refusal.getCode()).isEqualTo(code);
    }

    @ParameterizedTest
    @CsvSource({"21614, 400", "14107, 400", "20003, 401", "20429, 429"})
    void aNumberThatEndsInAnErrorCodeGetsThatError(int code, int status) {
        ApiException refusal = sdk.refusalOf(sms("+150055" + code));

        assertThat(refusal.getStatusCode()).isEqualTo(status);
        assertThat(refusal.getCode()).isEqualTo(code);
    }

    @Test
    void aGatewayTimeoutIsAnHtmlPage() {
        HttpResponse<String> reply = sendSms(twilio.recipientFor(ForcedOutcome.GATEWAY_TIMEOUT));

        assertThat(reply.statusCode()).isEqualTo(504);
        assertThat(reply.body()).startsWith("<html>");
    }

    @Test
    void aDroppedCallStillMadeItsMessage() {
        String to = twilio.recipientFor(ForcedOutcome.ACCEPT_THEN_DROP);

        assertThatThrownBy(() -> sendSms(to)).hasCauseExactlyInstanceOf(IOException.class);

        assertThat(twilio.calls())
                .extracting(MessageCall::status, MessageCall::accepted)
                .containsExactly(tuple(0, true));
        assertThat(sdk.fetch(twilio.calls().get(0).messageId()).getTo()).isEqualTo(to);
    }

    @Test
    void everyOutcomeHasANumberThatPassesForAPhoneNumber() {
        assertThat(ForcedOutcome.values())
                .extracting(twilio::recipientFor)
                .doesNotHaveDuplicates()
                .allMatch(number -> PhoneNumberUtil.getInstance().isPossibleNumber(number, "ZZ"));
    }
}
