package dev.barid.infra.input;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Lists the files that a user has put in a folder, following links. */
final class ConfigFolder extends SimpleFileVisitor<Path> {
    /** Files that tools leave behind. Kubernetes keeps a ConfigMap under {@code ..data}, and links to its files. */
    private static final Pattern TOOL_FILES = Pattern.compile("\\.([._#]|git).*|\\.DS_Store|lost\\+found");

    private final SortedSet<Path> files = new TreeSet<>();
    private final BiConsumer<Path, IOException> unreadable;

    private ConfigFolder(BiConsumer<Path, IOException> unreadable) {
        this.unreadable = unreadable;
    }

    /** A link that leads nowhere is listed as a file. */
    static SortedSet<Path> filesIn(Path folder, int depth, BiConsumer<Path, IOException> unreadable) {
        var listing = new ConfigFolder(unreadable);
        try {
            if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
                Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), depth, listing);
            }
        } catch (IOException e) {
            unreadable.accept(folder, e);
        }
        return listing.files;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
        return isToolFile(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        if (!isToolFile(file) && !attributes.isDirectory()) {
            files.add(file);
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) {
        if (!isToolFile(file)) {
            unreadable.accept(file, failure);
        }
        return FileVisitResult.CONTINUE;
    }

    private static boolean isToolFile(Path path) {
        return TOOL_FILES.matcher(path.getFileName().toString()).matches();
    }
}
