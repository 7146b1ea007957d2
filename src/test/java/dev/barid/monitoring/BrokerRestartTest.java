package dev.barid.monitoring;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.embedded.EmbeddedBroker;
import dev.barid.testing.TestHub;
import java.io.IOException;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.beans.DirectFieldAccessor;

@Tag("own-hub")
class BrokerRestartTest {
    @Test
    void theEmbeddedBrokerComesBackAfterItCouldNotWrite() {
        try (var hub = new TestHub().start()) {
            var server =
                    (ActiveMQServer) new DirectFieldAccessor(hub.bean(EmbeddedBroker.class)).getPropertyValue("server");

            server.getIoCriticalErrorListener()
                    .onIOException(new IOException("No space left on device"), "A write failed", null);
            eventually(() -> assertThat(server.isStarted()).isFalse());

            hub.as("shop").sendCode("plain", "+447400123456").await("DELIVERED");
        }
    }
}
