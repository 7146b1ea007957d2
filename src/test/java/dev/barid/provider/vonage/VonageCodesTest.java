package dev.barid.provider.vonage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.support.ErrorCodes;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VonageCodesTest {
    private final VonageCodes codes = new VonageCodes(ErrorCodes.NONE);

    @ParameterizedTest
    @CsvSource({
        "401, ACCOUNT_INCIDENT",
        "402, ACCOUNT_INCIDENT",
        "403, ACCOUNT_INCIDENT",
        "429, THROTTLED",
        "500, SERVER_ERROR",
        "502, NO_ANSWER",
        "503, UNAVAILABLE",
        "504, NO_ANSWER"
    })
    void theStatusDecidesWhateverTheCodeAndTheNamedField(int status, Failure failure) {
        assertThat(new String[] {"1010", "1120", "1170", "low-balance"})
                .allSatisfy(code ->
                        assertThat(outcomeOf(status, problem(code, "to"))).isEqualTo(failure.outcome(code)));
    }

    @ParameterizedTest
    @CsvSource({
        "1150, to, INVALID_ADDRESS",
        "1150, text, REJECTED",
        "1150, from, REJECTED",
        "1170, text, REJECTED",
        "1000, text, REJECTED",
        "1070, text, REJECTED"
    })
    void a422IsFinalAndBlamesTheAddressOnlyByName(String code, String field, Refusal refusal) {
        assertThat(outcomeOf(422, problem(code, field))).isEqualTo(refusal.outcome(code));
    }

    @ParameterizedTest
    @ValueSource(strings = {"from", "to"})
    void a422ForABadSenderIsASenderIncidentWhicheverFieldItNames(String field) {
        assertThat(outcomeOf(422, problem("1120", field))).isEqualTo(Failure.SENDER_INCIDENT.outcome("1120"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"type\": \"https://example.com/errors#447700900000\"}",
                "{\"type\": \"https://example.com/errors#to-447700900000\"}",
                "{\"type\": \"#no such number\", \"title\": \"Invalid\"}",
                "{\"type\": 1120, \"title\": 447700900000}",
                "{\"type\": {}, \"title\": [], \"invalid_parameters\": [null, \"to\", {\"name\": {}}]}",
                "[]",
                "null",
                ""
            })
    void proseAndPhoneNumbersNeverBecomeACode(String body) {
        assertThat(outcomeOf(422, body)).isEqualTo(Refusal.REJECTED.outcome("http_422"));
    }

    @Test
    void aSuccessWithNoIdMayHaveBeenSent() {
        assertThat(outcomeOf(202, "{}")).isEqualTo(Failure.NO_ANSWER.outcome("http_202"));
    }

    private CallOutcome outcomeOf(int status, String body) {
        return codes.outcomeOf(new HttpReply(status, body, Duration.ZERO, header -> Optional.empty()));
    }

    private static String problem(String code, String field) {
        return """
                {"type": "https://example.com/any/path#%s", "title": "No 447700900000 here",
                 "invalid_parameters": [{"name": "ttl"}, {"name": "%s", "reason": "is wrong"}]}
                """.formatted(code, field);
    }
}
