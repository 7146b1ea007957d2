package dev.barid.imports;

import dev.barid.platform.table.Scratch;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import org.apache.commons.io.input.CloseShieldInputStream;

/** A copy of an upload, for the imports that go through a file twice. */
public final class Spool implements Closeable {
    private final Source upload;
    private final FileChannel copy;

    public Spool(Source upload) throws IOException {
        this.upload = upload;
        this.copy = Scratch.open(upload.scratch());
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
