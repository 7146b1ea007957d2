package dev.barid.provider.apns;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * An HTTP/2 server for one connection at a time. A test writes every frame itself, except settings and ping replies.
 */
final class RawHttp2Server implements AutoCloseable {
    private static final int HEADERS = 1;
    private static final int RST_STREAM = 3;
    private static final int SETTINGS = 4;
    private static final int PING = 6;
    private static final int GOAWAY = 7;
    private static final int ACK = 1;
    private static final int PREFACE_LENGTH = 24;

    private final ServerSocket listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
    private final BlockingQueue<Integer> streams = new LinkedBlockingQueue<>();
    private final AtomicInteger connections = new AtomicInteger();
    private final int mostStreams;
    private volatile Socket socket;
    private volatile boolean answersPings;

    RawHttp2Server(int mostStreams) throws IOException {
        this.mostStreams = mostStreams;
        var thread = new Thread(this::serve);
        thread.setDaemon(true);
        thread.start();
    }

    int port() {
        return listener.getLocalPort();
    }

    int connections() {
        return connections.get();
    }

    boolean hasRequests() {
        return !streams.isEmpty();
    }

    /** Waits for a request, and returns its stream. */
    int nextRequest() throws InterruptedException {
        return requireNonNull(streams.poll(60, TimeUnit.SECONDS));
    }

    /** As when a router has forgotten this connection. */
    void fallSilent() {
        answersPings = false;
    }

    void accept(int stream) throws IOException {
        int endOfHeadersAndStream = 5;
        write(HEADERS, endOfHeadersAndStream, stream, new byte[] {(byte) 0x88}); // :status 200
    }

    void reset(int stream, int errorCode) throws IOException {
        write(RST_STREAM, 0, stream, ByteBuffer.allocate(4).putInt(errorCode).array());
    }

    void goAway(int lastStream) throws IOException {
        byte[] reason = "{\"reason\":\"Shutdown\"}".getBytes(UTF_8);
        write(
                GOAWAY,
                0,
                0,
                ByteBuffer.allocate(8 + reason.length)
                        .putInt(lastStream)
                        .putInt(0)
                        .put(reason)
                        .array());
    }

    void hangUp() throws IOException {
        socket.close();
    }

    private void serve() {
        while (!listener.isClosed()) {
            try (Socket accepted = listener.accept()) {
                socket = accepted;
                answersPings = true;
                connections.incrementAndGet();
                converse(new DataInputStream(accepted.getInputStream()));
            } catch (IOException ended) {
                // On to the next connection.
            }
        }
    }

    private void converse(DataInputStream in) throws IOException {
        in.readFully(new byte[PREFACE_LENGTH]);
        write(
                SETTINGS,
                0,
                0,
                ByteBuffer.allocate(6).putShort((short) 3).putInt(mostStreams).array());
        while (true) {
            int lengthAndType = in.readInt();
            int type = lengthAndType & 0xff;
            int flags = in.readByte();
            int stream = in.readInt();
            byte[] payload = in.readNBytes(lengthAndType >>> 8);
            if (type == SETTINGS && flags != ACK) {
                write(SETTINGS, ACK, 0, new byte[0]);
            } else if (type == PING && answersPings) {
                write(PING, ACK, 0, payload);
            } else if (type == 0 && (flags & 1) == 1) { // the last DATA of a request
                streams.add(stream);
            }
        }
    }

    private synchronized void write(int type, int flags, int stream, byte[] payload) throws IOException {
        socket.getOutputStream()
                .write(ByteBuffer.allocate(9 + payload.length)
                        .putInt(payload.length << 8 | type)
                        .put((byte) flags)
                        .putInt(stream)
                        .put(payload)
                        .array());
    }

    @Override
    public void close() throws IOException {
        listener.close();
        if (socket != null) {
            socket.close();
        }
    }
}
