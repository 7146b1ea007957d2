package dev.barid.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.infra.Json;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

/** A command that has run. */
record RemoteCommandResult(int code, String out, String err) {
    static ProcessEnvironment pipe(Map<String, String> variables, String input) {
        return new ProcessEnvironment(variables, new ByteArrayInputStream(input.getBytes(UTF_8)), false);
    }

    static RemoteCommandResult of(RemoteCommand command, ProcessEnvironment environment, String... arguments) {
        command.environment = environment;
        var out = new StringWriter();
        var err = new StringWriter();
        int code = new CommandLine(command)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(arguments);

        return new RemoteCommandResult(code, out.toString(), err.toString());
    }

    JsonNode json() {
        return Json.MAPPER.readTree(out);
    }
}
