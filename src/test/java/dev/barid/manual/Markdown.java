package dev.barid.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** A page without its code blocks: an example neither explains a key nor links anywhere. */
record Markdown(String text) {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```.*?^ *```");
    private static final Pattern CODE = Pattern.compile("`([^`]+)`");
    private static final Pattern WORD = Pattern.compile("([\\w-]+)");
    private static final Pattern ROW = Pattern.compile("(?m)^\\| `([^`]+)` \\|(?!.*\\n\\|-)");
    private static final Pattern LINK = Pattern.compile("]\\(([^)\\s]+)[^)]*\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#{1,6} (.+)$");

    static Markdown read(Path file) {
        try {
            return new Markdown(BLOCK.matcher(Files.readString(file)).replaceAll(""));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Markdown page(String name) {
        return read(Path.of("docs", name));
    }

    Markdown section(String heading) {
        return new Markdown(String.join("", all(Pattern.compile("(?ms)^## " + heading + "$(.*?)(?=^## |\\z)"), text)));
    }

    List<String> wordsInCode() {
        return all(WORD, String.join(" ", all(CODE, text)));
    }

    /** The first cell of each table row, below the header, that is about one name. */
    List<String> rowNames() {
        return all(ROW, text);
    }

    List<String> links() {
        return all(LINK, CODE.matcher(text).replaceAll(""));
    }

    /** As GitHub makes them, with a number after a heading that is repeated. */
    Set<String> anchors() {
        var anchors = new HashSet<String>();
        for (String heading : all(HEADING, text)) {
            String plain = heading.strip()
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\p{L}\\p{N}_ -]", "")
                    .replace(' ', '-');
            String anchor = plain;
            for (int repeat = 1; !anchors.add(anchor); repeat++) {
                anchor = plain + "-" + repeat;
            }
        }
        return anchors;
    }

    private static List<String> all(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).toList();
    }
}
