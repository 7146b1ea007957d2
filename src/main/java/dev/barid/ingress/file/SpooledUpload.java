package dev.barid.ingress.file;

import dev.barid.infra.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import org.apache.commons.io.input.CloseShieldInputStream;

/** A temporary copy of an upload, for the imports that read a file twice. */
public final class SpooledUpload implements Closeable {
    private final ImportSource upload;
    private final FileChannel copy;

    public SpooledUpload(ImportSource upload) throws IOException {
        this.upload = upload;
        this.copy = Disk.openScratch(upload.scratch());
    }

    /** Copies the upload, and returns a source that can be read many times. */
    public ImportSource spool() throws IOException {
        try (InputStream in = upload.opener().open()) {
            in.transferTo(Channels.newOutputStream(copy));
        }
        return new ImportSource(
                () -> CloseShieldInputStream.wrap(Channels.newInputStream(copy.position(0))),
                upload.charset(),
                upload.scratch());
    }

    @Override
    public void close() throws IOException {
        copy.close();
    }
}
