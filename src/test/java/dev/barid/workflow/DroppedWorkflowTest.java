package dev.barid.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.ingress.file.drop.DropFolderTestBase;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.Sent;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class DroppedWorkflowTest extends DropFolderTestBase {
    @Test
    void eachRowOfAFileStartsARunUnlessItMakesNoMessage() throws IOException {
        Sent sent = sentBy(drop(
                "other/notifications/cart.reminder/carts.csv",
                "email,url\n" + EMAIL + ",https://shop.example/cart\nkim@example.org,\n",
                "done"));

        hub.advance(Duration.ofHours(4));

        sent.await("PROVIDER_ACCEPTED").awaitState("DONE");
        assertThat(smtp.calls()).extracting(MessageCall::to).containsExactly(EMAIL);
    }
}
