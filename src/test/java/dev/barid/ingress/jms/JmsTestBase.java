package dev.barid.ingress.jms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.testing.HubTest;
import dev.barid.testing.JmsProducer;
import jakarta.jms.JMSException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.core.env.Environment;

/** A test of the shared hub's broker. It must take every rejection that it causes. */
abstract class JmsTestBase extends HubTest {
    protected final int port = hub.bean(Environment.class).getRequiredProperty("barid.broker.port", Integer.class);
    protected JmsProducer producer;

    @BeforeEach
    final void connect() throws JMSException {
        // Most of these tests end at acceptance, and a late receipt would arrive in the next one.
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));
        producer = new JmsProducer(port, "shop", "shop-key");
    }

    @AfterEach
    final void nothingElseWasRejected() throws JMSException {
        try (JmsProducer closing = producer) {
            assertThat(closing.rejections()).isEmpty();
        }
    }
}
