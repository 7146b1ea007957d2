package dev.barid.provider.support;

import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Field;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A setting that providers hand out as a file: its text is under {@code key}, or its path under {@code key_file}. */
public final class TextOrFile {
    private static final long MAX_FILE_BYTES = 1 << 20;

    private TextOrFile() {}

    /** Empty if a fault was reported. */
    public static <T> Optional<T> required(Field account, String key, Function<String, T> parser) {
        boolean given = account.at(key).isPresent() || account.at(key + "_file").isPresent();
        account.at(key).rejectIf(!given, "is required, unless " + key + "_file is given");
        return optional(account, key, parser);
    }

    public static <T> Optional<T> optional(Field account, String key, Function<String, T> parser) {
        Field text = account.at(key);
        Field file = account.at(key + "_file");
        if (text.isPresent() && file.isPresent()) {
            file.reject("cannot be given together with " + key);
            return Optional.empty();
        }
        return text.optional(parser).or(() -> file.optional(path -> parseFile(path, parser)));
    }

    /** The contents of the files that the account names, so that a reload notices a renewed key. */
    public static List<String> contentsNamedIn(Field account) {
        return account.node().properties().stream()
                .filter(setting -> setting.getKey().endsWith("_file"))
                .flatMap(setting ->
                        Field.root(setting.getValue(), reportedWhenRead -> {}).optional(TextOrFile::contentOf).stream())
                .toList();
    }

    private static <T> T parseFile(String path, Function<String, T> parser) {
        String content = contentOf(path);
        try {
            return parser.apply(content);
        } catch (BadValue e) {
            throw new BadValue("names a file that " + e.reason());
        }
    }

    private static String contentOf(String path) {
        try {
            Path file = Path.of(path);
            if (file.isAbsolute() && Files.isRegularFile(file) && Files.size(file) <= MAX_FILE_BYTES) {
                return Files.readString(file);
            }
        } catch (IOException | InvalidPathException e) {
            throw new BadValue("names a file that cannot be read as text");
        }
        throw new BadValue("must be the absolute path of a file of at most 1 MiB");
    }
}
