package dev.barid.provider.apns;

import java.nio.ByteBuffer;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hc.core5.http2.nio.AsyncPingHandler;

/** An HTTP/2 ping, which checks that the peer is there and speaks the protocol. */
final class PingHandler implements AsyncPingHandler {
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile boolean answered;

    boolean isAnsweredWithin(long nanos) throws InterruptedException {
        return ended.await(nanos, TimeUnit.NANOSECONDS) && answered;
    }

    @Override
    public ByteBuffer getData() {
        return ByteBuffer.allocate(Long.BYTES);
    }

    @Override
    public void consumeResponse(ByteBuffer echo) {
        answered = true;
        ended.countDown();
    }

    @Override
    public void failed(Exception cause) {
        ended.countDown();
    }

    @Override
    public void cancel() {
        ended.countDown();
    }
}
