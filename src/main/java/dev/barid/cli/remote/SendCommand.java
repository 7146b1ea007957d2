package dev.barid.cli.remote;

import dev.barid.cli.client.HubClient;
import dev.barid.cli.client.HubException;
import dev.barid.infra.Json;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Parsers;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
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
    private static final long MAX_POLL_INTERVAL_MILLIS = 1_000;
    private static final int EXAMPLES_SHOWN = 20;

    @Mixin
    NotificationOptions request = new NotificationOptions();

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
    Optional<String> timeout = Optional.empty();

    @Mixin
    TenantOptions tenant = new TenantOptions();

    @Override
    ExitCode run(Printer printer) throws InterruptedException {
        if (waits ? dryRun : timeout.isPresent()) {
            throw CommandFailure.usage("--timeout needs --wait, and a dry run has nothing to wait for.");
        }
        Duration maxWait = waitTimeout();
        ObjectNode body = request.body(environment);
        HubClient hub = tenant.connect(environment, home);
        if (dryRun) {
            return showDryRun(printer, hub.post("/v1/notifications?dry_run=true", body));
        }
        JsonNode accepted = accept(hub, body);
        String id = accepted.path("notification_id").asString();
        if (!waits) {
            printer.printJson(accepted);
            printer.print("Notification " + id + " is accepted.");
            return ExitCode.DONE;
        }
        try {
            return await(hub, id, maxWait).show(printer);
        } catch (HubException failure) {
            // The exit code must not say "refused" or "try later", or a script would send the notification again.
            printer.printJson(accepted);
            throw new CommandFailure(
                    ExitCode.OPEN,
                    "Notification " + id + " is accepted, but could not be followed. " + failure.getMessage());
        }
    }

    private Duration waitTimeout() {
        try {
            return Parsers.durationUpTo("7d").apply(timeout.orElse("60s"));
        } catch (BadValue e) {
            throw CommandFailure.usage("--timeout " + e.getMessage() + ".");
        }
    }

    private static JsonNode accept(HubClient hub, ObjectNode body) {
        if (!body.hasNonNull("request_id")) {
            body.put("request_id", "cli-" + UUID.randomUUID());
        }
        try {
            return hub.post("/v1/notifications", body);
        } catch (HubException failure) {
            if (failure.kind() == HubException.Kind.UNKNOWN) {
                String advice = " To try again without sending twice, add --request-id "
                        + body.path("request_id").asString("");
                throw new HubException(failure.kind(), failure.getMessage() + advice, failure.problem());
            }
            throw failure;
        }
    }

    private static NotificationOutcome await(HubClient hub, String id, Duration timeout) throws InterruptedException {
        long start = System.nanoTime();
        JsonNode notification = hub.get(NotificationOutcome.pathOf(id));
        for (long interval = 50;
                !NotificationOutcome.isFinished(notification) && System.nanoTime() - start < timeout.toNanos();
                interval = Math.min(2 * interval, MAX_POLL_INTERVAL_MILLIS)) {
            Thread.sleep(interval);
            notification = hub.get(NotificationOutcome.pathOf(id));
        }
        return NotificationOutcome.of(hub, notification);
    }

    private static ExitCode showDryRun(Printer printer, JsonNode report) {
        printer.printJson(report);
        printer.print("A dry run for "
                + TextTable.counted(report.path("recipients").asInt(), "recipient") + ". Nothing was sent.");
        printer.print("Would send: " + describeCounts(report.path("would_send")));
        printer.print("Would suppress: " + describeCounts(report.path("suppressed")));
        printer.print("Would wait for the end of quiet hours: "
                + TextTable.number(report.path("deferred").asInt()));
        printer.printTable(
                report.path("examples").valueStream().limit(EXAMPLES_SHOWN).toList(),
                TextTable.count("ROW", "row"),
                TextTable.text("USER", "user_id"),
                TextTable.text("CHANNEL", "channel"),
                TextTable.text("REASON", "reason"),
                TextTable.text("DETAIL", "detail"));
        if (report.hasNonNull("sms")) {
            printer.print("SMS segments: "
                    + TextTable.number(report.at("/sms/segments").asLong()));
        }
        report.path("sample")
                .forEachEntry((channel, parts) -> printer.print("Sample " + channel + ": " + Json.text(parts)));
        return ExitCode.DONE;
    }

    private static String describeCounts(JsonNode counts) {
        return counts.isEmpty() ? "none" : TextTable.describeCounts(counts);
    }
}
