package dev.barid.cli.remote;

import dev.barid.cli.client.HubClient;
import dev.barid.infra.EnumNames;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.hc.core5.http.ContentType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "import",
        description = {
            "Imports a CSV, TSV, xlsx or JSON Lines file, and shows the rows that were refused.",
            "The sound rows are taken even if others are not; it then exits with 1."
        },
        footer = {
            "  barid import users customers.xlsx",
            "  gunzip -c numbers.csv.gz | barid import backfill -",
            "  barid import audience spring-sale.csv --dry-run",
            "  barid import notifications shipped-today.csv --type order.shipped"
        })
public final class ImportCommand extends RemoteCommand {
    private static final int ERRORS_IN_A_REPLY = 1_000;

    enum Kind {
        USERS,
        CONSENTS,
        SHIPMENTS,
        BACKFILL,
        AUDIENCE,
        NOTIFICATIONS
    }

    @Parameters(
            index = "0",
            paramLabel = "KIND",
            description = "users, consents, shipments, backfill, audience (to send to later) or notifications.")
    Kind kind = Kind.USERS;

    @Parameters(index = "1", paramLabel = "FILE", description = "The file, or - for the standard input.")
    Path file = Path.of("-");

    @Option(names = "--type", paramLabel = "TYPE", description = "For notifications: their type.")
    Optional<String> type = Optional.empty();

    @Option(names = "--dry-run", description = "For an audience: only reports.")
    boolean dryRun;

    @Option(
            names = "--charset",
            paramLabel = "NAME",
            description = "Of a text file that is not UTF-8, such as windows-1252.")
    @Nullable
    Charset charset;

    @Option(
            names = "--hidden-rows",
            paramLabel = "skip|include",
            description = "What to do with a sheet's hidden or filtered rows. Without it, such a sheet is refused.")
    Optional<String> hiddenRows = Optional.empty();

    @Mixin
    TenantOptions tenant = new TenantOptions();

    @Override
    ExitCode run(Printer printer) {
        if ((kind == Kind.NOTIFICATIONS) != type.isPresent()) {
            throw CommandFailure.usage("--type is required for notifications, and is for nothing else.");
        }
        if (dryRun && kind != Kind.AUDIENCE) {
            throw CommandFailure.usage("--dry-run is only for an audience.");
        }
        JsonNode report = upload(environment.isTerminal() && !json ? printer::redraw : line -> {});
        printer.printJson(report);
        show(printer, report);
        return report.path("accepted").asInt() > 0 && report.path("errors").isEmpty() ? ExitCode.DONE : ExitCode.FAILED;
    }

    private JsonNode upload(Consumer<String> draw) {
        try (InputStream in = environment.open(file)) {
            HubClient hub = tenant.connect(environment, home);
            var progress = new UploadProgress(file, Files.isRegularFile(file) ? Files.size(file) : 0, draw);
            return hub.upload(
                    path(), ContentType.APPLICATION_OCTET_STREAM.withCharset(charset), out -> progress.copy(in, out));
        } catch (IOException e) {
            throw ProcessEnvironment.cannotRead(file, e);
        } finally {
            draw.accept("");
        }
    }

    private String path() {
        var query = new TreeMap<String, String>();
        hiddenRows.ifPresent(choice -> query.put("hidden_rows", choice));
        type.ifPresent(name -> query.putAll(Map.of("notification_type", name, "file_name", fileName())));
        if (kind == Kind.AUDIENCE) {
            query.put("dry_run", Boolean.toString(dryRun));
        }
        return (kind == Kind.AUDIENCE ? "/v1/audiences" : "/v1/imports/" + EnumNames.of(kind)) + HubClient.query(query);
    }

    private String fileName() {
        String name = Printer.escapeControls(String.valueOf(file.getFileName()));
        return name.equals("-") || name.length() > 200 ? "" : name;
    }

    private void show(Printer printer, JsonNode report) {
        JsonNode errors = report.path("errors");
        printer.printTable(
                errors,
                TextTable.rightAligned("ROW", error -> error.path("row").asString()),
                TextTable.text("COLUMN", "column"),
                TextTable.text("REASON", "reason"));
        if (errors.size() == ERRORS_IN_A_REPLY) {
            printer.print("Only the first " + TextTable.number(ERRORS_IN_A_REPLY) + " faults are shown.");
        }
        printer.print(
                TextTable.counted(report.path("accepted").asInt(), "row") + (dryRun ? " would be taken, " : " taken, ")
                        + TextTable.number(report.path("rejected").asInt()) + " refused.");
        if (report.has("hidden_rows")) {
            printer.print("The sheet had "
                    + TextTable.counted(report.path("hidden_rows").asInt(), "hidden row") + ".");
        }
        if (report.hasNonNull("audience_id")) {
            printer.print("Audience " + report.path("audience_id").asString());
        }
        if (report.hasNonNull("notification_id")) {
            printer.print("Notification " + report.path("notification_id").asString()
                    + (report.path("state").asString("").equals("HELD")
                            ? " is held, and sends nothing until it is approved."
                            : " is accepted."));
        }
    }
}
