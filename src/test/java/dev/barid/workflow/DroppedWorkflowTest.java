package dev.barid.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.ingress.file.drop.DropFolderTestBase;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.Sent;
import dev.barid.testing.TypeFiles;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("slow")
class DroppedWorkflowTest extends DropFolderTestBase {
    private static final String FOLDER = "other/notifications/flow/";

    @RegisterExtension
    final TypeFiles types = new TypeFiles(hub);

    private void define(String step) {
        types.define(
                "flow",
                "{class: normal, steps: [%s, {send: [inbox]}], templates: {1: {inbox: {body: Hi}}}}".formatted(step));
    }

    @Test
    void aFileIsARepeatForAsLongAsTheRunsOfTheEarlierOneWait() throws IOException {
        define("{wait: 2d}");
        drop(FOLDER + "first.csv", "user_id\nsam\n", "done");
        hub.advance(Duration.ofHours(30));

        Sent second = sentBy(drop(FOLDER + "second.csv", "user_id\nsam\nkim\n", "done"));
        hub.settle();

        assertThat(second.runs())
                .extracting(run -> run.path("user_id").asString())
                .containsExactly("kim");
    }

    @Test
    void theRowsOfACancelledFileThatAreInADigestAreStillRepeats() throws IOException {
        define("{digest: {window: 10m}}");
        hub.as("other").send("{'notification_type': 'flow', 'recipients': ['sam']}");
        hub.advance(Duration.ofMinutes(5));
        Sent first = sentBy(drop(FOLDER + "first.csv", "user_id\nsam\nkim\n", "done"));
        hub.advance(Duration.ofMinutes(5));
        first.steer("cancel");

        Sent second = sentBy(drop(FOLDER + "second.csv", "user_id\nsam\nkim\n", "done"));
        hub.settle();

        assertThat(second.runs())
                .extracting(run -> run.path("user_id").asString())
                .containsExactly("kim");
    }

    @Test
    void eachValidRowOfAFileStartsARun() throws IOException {
        Sent sent = sentBy(drop(
                "other/notifications/cart.reminder/carts.csv",
                "email,url\n" + EMAIL + ",https://shop.example/cart\nkim@example.org,\n",
                "done"));

        hub.advance(Duration.ofHours(4));

        sent.await("PROVIDER_ACCEPTED").awaitState("DONE");
        assertThat(smtp.calls()).extracting(MessageCall::to).containsExactly(EMAIL);
    }
}
