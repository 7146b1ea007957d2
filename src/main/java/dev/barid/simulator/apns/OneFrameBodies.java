package dev.barid.simulator.apns;

import java.nio.ByteBuffer;
import org.apache.hc.core5.http2.frame.DefaultFrameFactory;
import org.apache.hc.core5.http2.frame.FrameType;
import org.apache.hc.core5.http2.frame.RawFrame;
import org.jspecify.annotations.Nullable;

/**
 * Ends a stream in the frame that holds its body, as Apple does and Pushy relies on. HttpCore ends it with an empty
 * frame afterwards, and must be given some frame to send then: a PRIORITY frame is allowed at any time, and ignored.
 */
final class OneFrameBodies extends DefaultFrameFactory {
    private static final int PRIORITY_LENGTH = 5;

    @Override
    public RawFrame createData(int stream, @Nullable ByteBuffer payload, boolean endStream) {
        return payload != null
                ? super.createData(stream, payload, true)
                : new RawFrame(FrameType.PRIORITY.getValue(), 0, stream, ByteBuffer.allocate(PRIORITY_LENGTH));
    }
}
