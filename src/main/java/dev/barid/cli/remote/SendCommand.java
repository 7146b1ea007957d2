package dev.barid.cli.remote;

import static java.util.stream.Collectors.joining;

import dev.barid.platform.Json;
import dev.barid.platform.input.BadValue;
import dev.barid.platform.input.Values;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "send",
        description = {
            "Sends a notification.",
            "Exit code 0 says that the hub has stored it; with --wait, that a provider has taken every message."
        },
        footer = {
            "  barid send auth.otp --phone +447400123456 -p code=493021 --wait",
            "  barid send promo.sale --audience 0199c5a2-7b1e-7c3a-9f10-3e5d2a8b4c61 --at-local 2027-03-14T09:00",
            "  barid send --file request.json --dry-run"
        })
public final class SendCommand extends RemoteCommand {
    private static final long LONGEST_REST_MILLIS = 1_000;
    private static final int EXAMPLES_SHOWN = 20;

    @Mixin
    RequestOptions request = new RequestOptions();

    @Option(names = "--dry-run", order = 70, description = "Only reports what would be sent.")
    boolean dryRun;

    @Option(
            names = "--wait",
            order = 71,
            description = "Waits until the hub has no call left to make, and shows the outcome.")
    boolean waits;

    @Option(
            names = "--timeout",
            paramLabel = "SPAN",
            order = 72,
            description = "Ends the waiting, but not the sending. Default: 60s.")
    @Nullable
    String timeout;

    @Mixin
    TenantOptions tenant = new TenantOptions();

    @Override
    Exit run(Screen screen) throws InterruptedException {
        if (waits ? dryRun : timeout != null) {
            throw Failure.usage("--timeout needs --wait, and a dry run has nothing to wait for.");
        }
        Duration patience = patience();
        ObjectNode body = request.body(shell);
        Port hub = tenant.connect(shell, home);
        if (dryRun) {
            return rehearse(screen, hub.post("/v1/notifications?dry_run=true", body));
        }
        JsonNode accepted = accept(hub, body);
        String id = accepted.path("notification_id").asString();
        if (!waits) {
            screen.document(accepted);
            screen.say("Notification " + id + " is accepted.");
            return Exit.DONE;
        }
        try {
            Outcome outcome = await(hub, id, patience);
            outcome.show(screen);
            return outcome.exit();
        } catch (Failure failure) {
            // Neither "refused" nor "try later", on which a script would send it again.
            screen.document(accepted);
            throw new Failure(
                    Exit.OPEN, "Notification " + id + " is accepted, but could not be followed. " + failure.sentence());
        }
    }

    private Duration patience() {
        try {
            return Values.durationUpTo("7d").apply(timeout == null ? "60s" : timeout);
        } catch (BadValue e) {
            throw Failure.usage("--timeout " + e.getMessage() + ".");
        }
    }

    private static JsonNode accept(Port hub, ObjectNode body) {
        if (!body.hasNonNull("request_id")) {
            body.put("request_id", "cli-" + UUID.randomUUID());
        }
        try {
            return hub.post("/v1/notifications", body);
        } catch (Failure failure) {
            if (failure.mayHaveActed) {
                throw new Failure(
                        failure.exit,
                        failure.sentence() + " To try again without sending twice, add --request-id "
                                + body.path("request_id").asString(""),
                        failure.problem,
                        true);
            }
            throw failure;
        }
    }

    private static Outcome await(Port hub, String id, Duration patience) throws InterruptedException {
        long start = System.nanoTime();
        JsonNode notification = hub.get(Outcome.pathOf(id));
        for (long rest = 50;
                !Outcome.isOver(notification) && System.nanoTime() - start < patience.toNanos();
                rest = Math.min(2 * rest, LONGEST_REST_MILLIS)) {
            Thread.sleep(rest);
            notification = hub.get(Outcome.pathOf(id));
        }
        return Outcome.of(hub, notification);
    }

    private static Exit rehearse(Screen screen, JsonNode report) {
        screen.document(report);
        screen.say("A dry run for " + Table.counted(report.path("recipients").asInt(), "recipient")
                + ". Nothing was sent.");
        screen.say("Would send: " + inWords(report.path("would_send")));
        screen.say("Would suppress: " + inWords(report.path("suppressed")));
        screen.say("Would wait for the end of quiet hours: "
                + Table.number(report.path("deferred").asInt()));
        screen.table(
                report.path("examples").valueStream().limit(EXAMPLES_SHOWN).toList(),
                Table.count("ROW", "row"),
                Table.text("USER", "user_id"),
                Table.text("CHANNEL", "channel"),
                Table.text("REASON", "reason"),
                Table.text("DETAIL", "detail"));
        if (report.hasNonNull("sms")) {
            screen.say(
                    "SMS segments: " + Table.number(report.at("/sms/segments").asLong()));
        }
        report.path("sample")
                .forEachEntry((channel, parts) -> screen.say("Sample " + channel + ": " + Json.text(parts)));
        return Exit.DONE;
    }

    private static String inWords(JsonNode counts) {
        return counts.isEmpty()
                ? "none"
                : counts.propertyStream()
                        .map(count -> Table.number(count.getValue().asLong()) + " " + count.getKey())
                        .collect(joining(", "));
    }
}
