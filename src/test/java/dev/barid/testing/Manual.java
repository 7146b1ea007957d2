package dev.barid.testing;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The examples in {@code docs/}, so that tests run what readers copy. */
public final class Manual {
    private static final Pattern BLOCK = Pattern.compile("```\\w+\\n(.*?)```", Pattern.DOTALL);

    private static final Pattern BLOCK_OR_HEADING = Pattern.compile("(?ms)^```(\\w+)\\n(.*?)^```|^#+ ([^\\n]+)");

    /** @param heading the nearest above it, of any level */
    public record Block(String heading, String language, String text) {}

    private Manual() {}

    public static List<Block> blocksIn(String page) {
        var blocks = new ArrayList<Block>();
        String heading = "";
        Matcher found = BLOCK_OR_HEADING.matcher(read(Path.of("docs", page)));
        while (found.find()) {
            if (found.group(3) == null) {
                blocks.add(new Block(heading, found.group(1), found.group(2)));
            } else {
                heading = found.group(3);
            }
        }
        return blocks;
    }

    /** The shell blocks under these headings, as one script. */
    public static String script(String page, String... headings) {
        return blocksIn(page).stream()
                .filter(block ->
                        block.language().equals("sh") && List.of(headings).contains(block.heading()))
                .map(Block::text)
                .collect(joining());
    }

    /** The code block whose first line names this file. */
    public static String example(String page, String file) {
        return examplesIn(Path.of("docs", page)).stream()
                .filter(block -> block.lines().findFirst().orElse("").contains(" " + file))
                .findFirst()
                .orElseThrow();
    }

    public static List<String> examplesIn(Path page) {
        return BLOCK.matcher(read(page)).results().map(block -> block.group(1)).toList();
    }

    private static String read(Path page) {
        try {
            return Files.readString(page);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
