package dev.barid.cli.remote;

import static java.util.Objects.requireNonNull;

import dev.barid.cli.client.HubException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;

/** A command that talks to a running hub. */
@Command(
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 110,
        footerHeading = "%nExamples:%n",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:Done.",
            "1:The hub refused, or some of the work failed.",
            "2:The command line is wrong, or a file or a secret is missing.",
            "3:The hub is down, did not answer, or said to try later.",
            "4:Nothing has failed, but the outcome is still open or unknown."
        })
public abstract class RemoteCommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    @Option(names = "--json", order = 80, description = "Prints one JSON document, for scripts.")
    boolean json;

    @Option(
            names = "--home",
            paramLabel = "DIR",
            order = 90,
            description =
                    "The hub's home, which tells its URLs and generated secrets. Default: the current folder, if it is one.")
    Optional<Path> home = Optional.empty();

    ProcessEnvironment environment = ProcessEnvironment.ofThisProcess();

    abstract ExitCode run(Printer printer) throws InterruptedException;

    @Override
    public final Integer call() throws InterruptedException {
        CommandLine commandLine = requireNonNull(spec).commandLine();
        var printer = new Printer(commandLine.getOut(), commandLine.getErr(), json);
        try {
            return run(printer).code;
        } catch (CommandFailure failure) {
            printer.printError(requireNonNull(failure.getMessage()));
            return failure.exitCode.code;
        } catch (HubException failure) {
            explain(failure, printer);
            return (failure.kind() == HubException.Kind.REFUSED ? ExitCode.FAILED : ExitCode.UNAVAILABLE).code;
        }
    }

    private static void explain(HubException failure, Printer printer) {
        JsonNode problem = failure.problem();
        if (!problem.isMissingNode()) {
            printer.printJson(problem);
        }
        if (problem.path("errors").isEmpty()) {
            printer.printError(requireNonNull(failure.getMessage()));
            return;
        }
        printer.printError("The hub refused, and changed nothing:");
        for (JsonNode error : problem.path("errors")) {
            String field = error.path("field").asString("");
            printer.printError("  " + (field.isEmpty() ? "" : field + ": ")
                    + error.path("reason").asString(""));
        }
    }
}
