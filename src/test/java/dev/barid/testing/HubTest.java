package dev.barid.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.message.MessageSimulator;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A test of the shared hub, which starts clean and must log no error. */
public abstract class HubTest {
    protected static final String PHONE = "+447400123456";
    protected static final String EMAIL = "sam@example.org";

    protected final TestHub hub = TestHub.shared();
    protected final Api shop = hub.as("shop");
    protected final MessageSimulator twilio = hub.simulator.twilio();
    protected final MessageSimulator smtp = hub.simulator.smtp();

    @BeforeEach
    final void startClean() {
        hub.reset();
    }

    @AfterEach
    final void noErrorWasLogged() {
        assertThat(hub.takeErrorsLogged()).isEmpty();
    }

    @AfterEach
    final void everyStatementWouldRunOnCitus() {
        assertThat(hub.statements.take())
                .allSatisfy(sql -> assertThat(hub.shardRules().brokenBy(sql)).isEmpty());
    }

    /** The test's STOP or START, as Twilio passes it on. */
    protected void text(String id, String to, String body) {
        Api.Answer answer = TwilioCallbacks.post(
                hub.url().resolve("/webhooks/twilio"),
                Map.of("MessageSid", id, "SmsStatus", "received", "From", PHONE, "To", to, "Body", body));
        assertThat(answer.text()).isEqualTo("<Response/>");
    }

    protected static String[] phones(int first, int count) {
        return IntStream.range(first, first + count)
                .mapToObj("+4474001%05d"::formatted)
                .toArray(String[]::new);
    }

    protected static String withEmail(String phone) {
        return "{'phone': '" + phone + "', 'email': '" + EMAIL + "'}";
    }
}
