package dev.barid.account.http;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.HttpEntityWrapper;

/** A reply's body, cut off at 4 MiB, which no provider's real reply reaches. */
final class BoundedEntity extends HttpEntityWrapper {
    private static final int MAX_BYTES = 4 << 20;

    BoundedEntity(HttpEntity whole) {
        super(whole);
    }

    @Override
    public long getContentLength() {
        return Math.min(super.getContentLength(), MAX_BYTES);
    }

    @Override
    public InputStream getContent() throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(super.getContent())
                .setMaxCount(MAX_BYTES)
                .get();
    }
}
