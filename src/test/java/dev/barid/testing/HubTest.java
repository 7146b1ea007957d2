package dev.barid.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.SimulatedProvider;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A test of the shared hub, which starts clean and must log no error. */
public abstract class HubTest {
    protected static final String PHONE = "+447400123456";
    protected static final String EMAIL = "sam@example.org";

    protected final TestHub hub = TestHub.shared();
    protected final Api shop = hub.as("shop");
    protected final SimulatedProvider twilio = hub.simulator.twilio();
    protected final SimulatedProvider smtp = hub.simulator.smtp();

    @BeforeEach
    final void startClean() {
        hub.reset();
    }

    @AfterEach
    final void noErrorWasLogged() {
        assertThat(hub.takeErrorsLogged()).isEmpty();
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
