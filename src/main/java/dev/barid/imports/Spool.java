package dev.barid.imports;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.input.CloseShieldInputStream;

/** A copy of an upload, for the imports that go through a file twice. On Unix it is unlinked as it is opened. */
public final class Spool implements Closeable {
    private final Source upload;
    private final FileChannel copy;

    public Spool(Source upload) throws IOException {
        this.upload = upload;
        this.copy = FileChannel.open(
                Files.createTempFile(upload.scratch(), "upload", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    /** Reads the upload to its end. */
    public Source fill() throws IOException {
        try (InputStream in = upload.opener().open()) {
            in.transferTo(Channels.newOutputStream(copy));
        }
        return new Source(
                () -> CloseShieldInputStream.wrap(Channels.newInputStream(copy.position(0))),
                upload.charset(),
                upload.scratch());
    }

    @Override
    public void close() throws IOException {
        copy.close();
    }
}
