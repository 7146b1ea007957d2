package dev.barid.account.http;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.HttpEntityWrapper;

/** A reply's body, cut off where no provider's would end. */
final class BoundedEntity extends HttpEntityWrapper {
    private static final int MOST_BYTES = 4 << 20;

    BoundedEntity(HttpEntity whole) {
        super(whole);
    }

    @Override
    public long getContentLength() {
        return Math.min(super.getContentLength(), MOST_BYTES);
    }

    @Override
    public InputStream getContent() throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(super.getContent())
                .setMaxCount(MOST_BYTES)
                .get();
    }
}
