package dev.barid.cli.remote;

import dev.barid.infra.Json;
import java.io.PrintWriter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Prints a command's text and tables, or with {@code --json} one document. It escapes whatever could control a terminal. */
final class Printer {
    /** Control characters, line breaks, and the marks that hide text or reverse its direction. */
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    /** JSON is printed in ASCII, so that it reads the same in any locale. */
    private static final Pattern NOT_ASCII = Pattern.compile("[^ -~]");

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

    void printTable(Iterable<JsonNode> rows, TextTable.Column... columns) {
        TextTable.lines(rows, List.of(columns)).forEach(this::print);
    }

    /** Prints only a command's first document, as scripts expect one. */
    void printJson(JsonNode answer) {
        if (json && !printedJson) {
            printedJson = true;
            out.println(escape(NOT_ASCII, Json.text(answer)));
            out.flush();
        }
    }

    void printError(String line) {
        err.println(escapeControls(line));
        err.flush();
    }

    /** Overwrites the progress line. An empty text clears it. */
    void redraw(String line) {
        err.print("\r" + line + "\033[K");
        err.flush();
    }
}
