package dev.barid.cli.remote;

import dev.barid.platform.Json;
import java.io.PrintWriter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** All that a command prints: words and tables for people, or else one JSON document. No text can steer the terminal. */
final class Screen {
    /** Controls, line breaks, and the marks that hide text or turn it around. */
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    /** Escaped in JSON, which then reads the same in any locale. */
    private static final Pattern NOT_PLAIN = Pattern.compile("[^ -~]");

    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean json;
    private boolean hasDocument;

    Screen(PrintWriter out, PrintWriter err, boolean json) {
        this.out = out;
        this.err = err;
        this.json = json;
    }

    static String harmless(String text) {
        return escape(UNSAFE, text);
    }

    private static String escape(Pattern characters, String text) {
        return characters
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group().chars().mapToObj("\\u%04x"::formatted).collect(Collectors.joining())));
    }

    void say(String line) {
        if (!json) {
            out.println(harmless(line));
            out.flush();
        }
    }

    void table(List<JsonNode> rows, Table.Column... columns) {
        Table.lines(rows, List.of(columns)).forEach(this::say);
    }

    /** For scripts. Only the first is printed. */
    void document(JsonNode answer) {
        if (json && !hasDocument) {
            hasDocument = true;
            out.println(escape(NOT_PLAIN, Json.text(answer)));
            out.flush();
        }
    }

    void complain(String line) {
        err.println(harmless(line));
        err.flush();
    }

    /** Draws over the line that it drew before. An empty one leaves the terminal as it was. */
    void redraw(String line) {
        err.print("\r" + line + "\033[K");
        err.flush();
    }
}
