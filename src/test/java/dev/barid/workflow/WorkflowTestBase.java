package dev.barid.workflow;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.retention.DatabaseContents;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.TypeFiles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A test that defines the type {@code flow}, whose messages say who did what. */
public abstract class WorkflowTestBase extends HubTest {
    private static final String TYPE = """
            class: normal
            params: {what: {default: bike}, who: {default: Kim}, urgent: {default: false}}
            steps: %s
            templates:
              1:
                inbox: {body: "%2$s"}
                sms: {body: "%2$s"}
                email: {subject: News, text: "%2$s"}
                variants:
                  again: {inbox: {body: "Again: %2$s"}}
            %3$s
            """;
    private static final String PLAIN = "{{who}} liked {{what}}";
    private static final String DIGEST = "{{digest.count}} for {{what}}:{{#digest.items}} {{who}}{{/digest.items}}";

    @RegisterExtension
    protected final TypeFiles types = new TypeFiles(hub);

    protected void define(String steps, String... otherKeys) {
        types.define(
                "flow", TYPE.formatted(steps, steps.contains("digest") ? DIGEST : PLAIN, String.join("\n", otherKeys)));
    }

    /** @param fields of the request, beside its type */
    @CanIgnoreReturnValue
    protected Sent send(String fields) {
        return shop.send("{'notification_type': 'flow', " + fields + "}");
    }

    @CanIgnoreReturnValue
    protected Sent like(String user, String who, String what, String... otherFields) {
        return send("'recipients': ['%s'], 'template_params': {'who': '%s', 'what': '%s'}".formatted(user, who, what)
                + Stream.of(otherFields).map(field -> ", " + field).collect(joining()));
    }

    protected int cancel(String key) {
        Api.Answer answer =
                shop.post("/v1/notifications/cancel", "{'notification_type': 'flow', 'key': '" + key + "'}");
        assertThat(answer.status()).as(answer.text()).isEqualTo(200);
        return answer.json().path("cancelled").asInt();
    }

    /** Once the hub has done all that it can, oldest first. */
    protected List<String> inboxOf(String user) {
        hub.settle();
        var bodies = new ArrayList<>(
                shop.get("/v1/users/" + user + "/inbox?limit=100").json().findValuesAsString("body"));
        Collections.reverse(bodies);
        return bodies;
    }

    protected void readInboxOf(String user) {
        hub.settle();
        shop.given("POST", "/v1/users/" + user + "/inbox/read", "");
        hub.settle();
    }

    protected void advance(int minutes) {
        hub.advance(Duration.ofMinutes(minutes));
    }

    protected String inMinutes(int minutes) {
        return hub.clock.instant().plus(Duration.ofMinutes(minutes)).toString();
    }

    protected String audienceOf(int users) {
        return shop.audienceOf("user_id\n"
                + IntStream.range(0, users).mapToObj(user -> "u" + user).collect(joining("\n")));
    }

    protected void erase(String user) {
        shop.delete("/v1/users/" + user);
        hub.settle();
    }

    protected Set<String> columnsHolding(String... traces) {
        hub.settle();
        return new DatabaseContents(hub).columnsHolding(traces);
    }
}
