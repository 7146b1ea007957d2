package dev.barid.ingress.jms;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.junit.jupiter.api.Test;

class JmsHeadersTest {
    /** Copies a message as the broker does for a divert and for an expiry. */
    private static Message copy(Message original, long number) {
        Message copy = original.copy(number);
        copy.referenceOriginalMessage(original, SimpleString.of("queue"));
        return copy;
    }

    @Test
    void aDivertedMessageWithNoIdKeepsItsIdentityWhenItExpires() {
        Message diverted = copy(new CoreMessage(1, 100).setAddress("intake"), 2);
        Message expired = copy(diverted, 3).putLongProperty(Message.HDR_ACTUAL_EXPIRY_TIME, 1);

        assertThat(JmsHeaders.of(expired).identity())
                .isEqualTo(JmsHeaders.of(diverted).identity());
    }
}
