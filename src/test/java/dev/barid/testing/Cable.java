package dev.barid.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.LoggerFactory;

/** A TCP connection on loopback that a test can cut, or make silent, and mend. */
public final class Cable implements AutoCloseable {
    private final ServerSocket door = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> sockets = new ArrayList<>();
    private boolean cut;
    private volatile CompletableFuture<Boolean> carrying = CompletableFuture.completedFuture(true);

    public Cable(int farPort) throws IOException {
        threads.execute(() -> {
            while (!door.isClosed()) {
                try {
                    join(door.accept(), farPort);
                } catch (IOException closed) {
                    LoggerFactory.getLogger(Cable.class).debug("A connection ended", closed);
                }
            }
        });
    }

    public int port() {
        return door.getLocalPort();
    }

    public synchronized void cut() throws IOException {
        cut = true;
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    /** Its connections stay open and carry nothing, as when the far machine has frozen. */
    public void silence() {
        carrying = new CompletableFuture<>();
    }

    public synchronized void mend() {
        carrying.complete(true);
        cut = false;
    }

    private synchronized void join(Socket near, int farPort) throws IOException {
        if (cut) {
            near.close();
            return;
        }
        var far = new Socket(InetAddress.getLoopbackAddress(), farPort);
        sockets.addAll(List.of(near, far));
        threads.execute(() -> pump(near, far));
        threads.execute(() -> pump(far, near));
    }

    private void pump(Socket from, Socket to) {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            var bytes = new byte[8_192];
            for (int count; (count = from.getInputStream().read(bytes)) >= 0; ) {
                carrying.join();
                to.getOutputStream().write(bytes, 0, count);
            }
        } catch (IOException closed) {
            LoggerFactory.getLogger(Cable.class).debug("A connection ended", closed);
        }
    }

    @Override
    public void close() throws IOException {
        door.close();
        carrying.complete(true);
        cut();
        threads.shutdownNow();
    }
}
