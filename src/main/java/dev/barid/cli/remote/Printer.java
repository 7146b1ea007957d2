package dev.barid.cli.remote;

import dev.barid.infra.Json;
import java.io.PrintWriter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** All that a command prints: words and tables for people, or else one JSON document. No text can steer the terminal. */
final class Printer {
    /** Controls, line breaks, and the marks that hide text or turn it around. */
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    /** Escaped in JSON, which then reads the same in any locale. */
    private static final Pattern NOT_PLAIN = Pattern.compile("[^ -~]");

    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean json;
    private boolean printedJson;

    Printer(PrintWriter out, PrintWriter err, boolean json) {
        this.out = out;
        this.err = err;
        this.json = json;
    }

    static String escapeControls(String text) {
        return escape(UNSAFE, text);
    }

    private static String escape(Pattern characters, String text) {
        return characters
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group().chars().mapToObj("\\u%04x"::formatted).collect(Collectors.joining())));
    }

    void print(String line) {
        if (!json) {
            out.println(escapeControls(line));
            out.flush();
        }
    }

    void printTable(List<JsonNode> rows, TextTable.Column... columns) {
        TextTable.lines(rows, List.of(columns)).forEach(this::print);
    }

    /** For scripts. Only the first is printed. */
    void printJson(JsonNode answer) {
        if (json && !printedJson) {
            printedJson = true;
            out.println(escape(NOT_PLAIN, Json.text(answer)));
            out.flush();
        }
    }

    void printError(String line) {
        err.println(escapeControls(line));
        err.flush();
    }

    /** Draws over the line that it drew before. An empty one leaves the terminal as it was. */
    void redraw(String line) {
        err.print("\r" + line + "\033[K");
        err.flush();
    }
}
