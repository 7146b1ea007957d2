package dev.barid.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The examples in {@code docs/}, so that tests run what readers copy. */
public final class Manual {
    private static final Pattern BLOCK = Pattern.compile("```\\w+\\n(.*?)```", Pattern.DOTALL);

    private Manual() {}

    /** The code block whose first line names this file. */
    public static String example(String page, String file) {
        return examplesIn(Path.of("docs", page)).stream()
                .filter(block -> block.lines().findFirst().orElse("").contains(" " + file))
                .findFirst()
                .orElseThrow();
    }

    public static List<String> examplesIn(Path page) {
        try {
            return BLOCK.matcher(Files.readString(page))
                    .results()
                    .map(block -> block.group(1))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
