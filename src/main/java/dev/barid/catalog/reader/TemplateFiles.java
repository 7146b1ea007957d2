package dev.barid.catalog.reader;

import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.ConfigFiles;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The HTML files that one type's file can name. Each method throws {@link BadValue}. */
record TemplateFiles(ConfigFiles files, Path typeFile) {
    /** Looks beside the type's file, and then in {@code types/}, where types in several folders can share a file. */
    String html(String name) {
        Path beside = typeFile.resolveSibling(name);
        Path shared = files.home().catalog().resolve("types").resolve(name);
        return read(Files.notExists(beside) && Files.exists(shared) ? shared : beside);
    }

    String layout(String name) {
        return read(files.home().catalog().resolve("layouts/" + name + ".html"));
    }

    private String read(Path named) {
        Path file = named.normalize();
        BadValue.check(file.startsWith(files.home().catalog()), "must name a file within catalog/");
        try {
            return files.text(file);
        } catch (CharacterCodingException e) {
            throw new BadValue("names " + files.home().nameOf(file) + ", which must be saved as UTF-8");
        } catch (IOException e) {
            throw new BadValue("names " + files.home().nameOf(file) + ", which cannot be read");
        }
    }
}
