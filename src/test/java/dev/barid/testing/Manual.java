package dev.barid.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The examples in {@code docs/}, so that tests run what readers copy. */
public final class Manual {
    private static final Pattern BLOCK = Pattern.compile("```\\w+\\n(.*?)```", Pattern.DOTALL);

    private Manual() {}

    /** The code block whose first line names this file. */
    public static String example(String page, String file) {
        try {
            return BLOCK.matcher(Files.readString(Path.of("docs", page)))
                    .results()
                    .map(block -> block.group(1))
                    .filter(block -> block.lines().findFirst().orElse("").contains(" " + file))
                    .findFirst()
                    .orElseThrow();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
