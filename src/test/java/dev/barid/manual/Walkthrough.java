package dev.barid.manual;

import static dev.barid.testing.Eventually.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.cli.CommandResult;
import dev.barid.infra.Json;
import dev.barid.testing.BaridProcess;
import dev.barid.testing.Manual;
import dev.barid.testing.Manual.Block;
import dev.barid.testing.TestHub;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/**
 * Does what a page of the manual tells its reader to do.
 *
 * <ul>
 *   <li>A YAML block is saved under the path in its first line.
 *   <li>A shell block is run a command at a time: {@code barid} in this process, and the rest by bash, with the
 *       tutorial's functions. Each must succeed, unless its comment says that it "exits with 1".
 *   <li>A line such as {@code AUDIENCE_ID=01a…} copies that field from the latest answer that had it.
 *   <li>A JSON block is the {@link ShownAnswer} of the command before it. A GET is repeated until it gets that answer.
 * </ul>
 */
final class Walkthrough {
    private static final Pattern COMMAND =
            Pattern.compile("(?ms)^cat [^\\n]*<<.*?^EOF$|^[^\\s#][^\\n]*(?:\\n [^\\n]*)*");
    private static final Pattern COPIED_ID = Pattern.compile("([A-Z_]+)=01a…");
    private static final Pattern READ = Pattern.compile("(api|simulator) GET .*");

    /** Ends each answer with its status, and keeps the calls away from any proxy. */
    private static final String CURL = "curl() { command curl -q \"$@\" --noproxy '*' -w '\\n%{http_code}'; }\n";

    private final TestHub hub;
    private final ReadersHome home;
    private final List<Block> blocks;
    private final UnaryOperator<String> readersChoices;
    private final Map<String, String> copiedIds = new HashMap<>();
    private final Map<String, String> latestIds = new HashMap<>();
    private String lastCommand = "";
    private String lastOutput = "";

    /** @param readersChoices replaces what the page leaves to its reader, such as a date */
    Walkthrough(TestHub hub, ReadersHome home, String page, UnaryOperator<String> readersChoices) {
        this.hub = hub;
        this.home = home;
        this.blocks = Manual.blocksIn(page);
        this.readersChoices = readersChoices;
    }

    /** Each section ends at the next heading of any level. */
    void follow(String... headings) {
        for (String heading : headings) {
            blocksUnder(heading).forEach(this::follow);
        }
    }

    /** Runs the section's last command again. */
    void repeat(String heading, int times) {
        List<String> commands = blocksUnder(heading).stream()
                .filter(block -> block.language().equals("sh"))
                .flatMap(block -> commandsIn(block).stream())
                .toList();
        for (int time = 0; time < times; time++) {
            run(commands.get(commands.size() - 1));
        }
    }

    String lastOutput() {
        return lastOutput;
    }

    /** How many lines a reader has to copy. */
    long linesUnder(String... headings) {
        return Stream.of(headings)
                .flatMap(heading -> blocksUnder(heading).stream())
                .mapToLong(block -> block.text().lines().count())
                .sum();
    }

    private List<Block> blocksUnder(String heading) {
        List<Block> section =
                blocks.stream().filter(block -> block.heading().equals(heading)).toList();
        assertThat(section).as("blocks under \"%s\"", heading).isNotEmpty();
        return section;
    }

    private void follow(Block block) {
        switch (block.language()) {
            case "yaml" ->
                home.save(block.text().lines().findFirst().orElseThrow().substring(2), onTestPorts(block.text()));
            case "sh" -> commandsIn(block).forEach(this::run);
            case "json" -> expect(new ShownAnswer(Json.MAPPER.readTree(block.text())));
            default -> throw new AssertionError("A block of " + block.language() + " cannot be followed");
        }
    }

    private List<String> commandsIn(Block block) {
        return COMMAND.matcher(readersChoices.apply(block.text()))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    private void expect(ShownAnswer shown) {
        if (!READ.matcher(lastCommand).matches()) {
            shown.assertIsIn(lastOutput);
            return;
        }
        eventually(() -> {
            if (!shown.isIn(lastOutput)) {
                run(lastCommand);
            }
            shown.assertIsIn(lastOutput);
        });
    }

    private void run(String command) {
        Matcher copied = COPIED_ID.matcher(command);
        if (copied.matches()) {
            String field = copied.group(1).toLowerCase(Locale.ROOT);
            assertThat(latestIds).containsKey(field);
            copiedIds.put(copied.group(1), latestIds.get(field));
            return;
        }
        lastCommand = command;
        lastOutput = command.startsWith("barid ") ? runBarid(command) : Uncheck.get(() -> runInShell(command));
        Pattern.compile("\"(\\w+_id)\": ?\"([^\"]+)\"")
                .matcher(lastOutput)
                .results()
                .forEach(id -> latestIds.put(id.group(1), id.group(2)));
    }

    private String runBarid(String command) {
        Path folder = home.folder().root();
        Object[] arguments = Stream.of(command.replaceFirst(" +#.*", "").split(" ", -1))
                .skip(1)
                .map(word -> Files.isRegularFile(folder.resolve(word))
                        ? folder.resolve(word).toString()
                        : word)
                .toArray();
        CommandResult result = CommandResult.run(home.folder(), arguments);
        assertThat(result.exitCode())
                .as("%s%n%s", command, result.printed())
                .isEqualTo(command.endsWith("# exits with 1") ? 1 : 0);
        return result.printed();
    }

    private String runInShell(String command) throws IOException {
        // The first lines of the tutorial's set-up lead to the home and the launcher.
        String functions = Manual.script("tutorial.md", "Set up a shell")
                .lines()
                .filter(line -> !line.contains("~/"))
                .collect(joining("\n", "", "\n"));
        // From a file, as the JVM encodes a process's arguments by the machine's locale.
        Files.writeString(home.folder().root().resolve("step.sh"), onTestPorts(CURL + functions + command + "\n"));
        var variables = new HashMap<>(copiedIds);
        variables.put("FOLDER", home.folder().root().toString());
        try (var shell = BaridProcess.inShell(variables, "cd \"$FOLDER\"; . ./step.sh")) {
            assertThat(shell.exitCode()).as("%s%n%s", command, shell.output()).isZero();
            String output = shell.output();
            if (command.startsWith("cat ")) {
                return output;
            }
            int status = output.lastIndexOf('\n') + 1;
            assertThat(output.substring(status)).as("%s%n%s", command, output).startsWith("2");
            return output.substring(0, status);
        }
    }

    private String onTestPorts(String text) {
        return text.replace("http://127.0.0.1:8080", hub.url().toString())
                .replace("http://127.0.0.1:8090", hub.simulator.url().toString());
    }
}
