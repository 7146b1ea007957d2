package dev.barid.infra;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Opens temporary files that may hold personal data. */
public final class ScratchFiles {
    private ScratchFiles() {}

    /** On Unix the file is unlinked as it is opened, so not even a crash leaves it behind. */
    public static FileChannel open(Path folder) throws IOException {
        return FileChannel.open(
                Files.createTempFile(folder, "scratch", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }
}
