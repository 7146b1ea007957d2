package dev.barid.account.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import javax.net.ServerSocketFactory;

/** A server whose every byte a test writes. It hands over each connection as it is accepted. */
final class RawHttpServer implements AutoCloseable {
    record Peer(Socket socket) {
        /** Reads a request that has no body, and returns its head. */
        String request() throws IOException {
            var head = new StringBuilder();
            while (head.indexOf("\r\n\r\n") < 0) {
                int next = socket.getInputStream().read();
                if (next < 0) {
                    throw new IOException("The client hung up");
                }
                head.append((char) next);
            }
            return head.toString();
        }

        void write(String text) throws IOException {
            socket.getOutputStream().write(text.replace("\n", "\r\n").getBytes(UTF_8));
        }

        void answer(String text) throws IOException {
            request();
            write(text);
        }

        /** Waits until the client hangs up or sends a byte. */
        boolean isClosedByClient() throws IOException {
            return socket.getInputStream().read() < 0;
        }
    }

    private final BlockingQueue<Peer> accepted = new LinkedBlockingQueue<>();
    private final List<Socket> all = new CopyOnWriteArrayList<>();
    private final ServerSocket listener;

    RawHttpServer(ServerSocketFactory sockets) throws IOException {
        listener = sockets.createServerSocket(0, 1_000, InetAddress.getLoopbackAddress());
        var thread = new Thread(this::serve);
        thread.setDaemon(true);
        thread.start();
    }

    URI url(String schemeAndHost) {
        return URI.create(schemeAndHost + ":" + listener.getLocalPort());
    }

    Peer next() throws InterruptedException {
        return requireNonNull(accepted.poll(60, TimeUnit.SECONDS));
    }

    int connections() {
        return all.size();
    }

    private void serve() {
        try {
            while (true) {
                Socket socket = listener.accept();
                socket.setSoTimeout(60_000);
                all.add(socket);
                accepted.add(new Peer(socket));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : all) {
            socket.close();
        }
    }
}
