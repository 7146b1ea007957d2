package dev.barid.testing;

import dev.barid.infra.Loopback;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * Below those that the system hands out by itself, so that none is taken before its server starts or while it is dead.
 * Each of the JVMs that run the tests has a range of its own.
 */
public final class Ports {
    private static final AtomicInteger NEXT = new AtomicInteger(10_000
            + Integer.getInteger("fork", 0) % 4 * 5_000
            + (int) (ProcessHandle.current().pid() % 30) * 100);

    private Ports() {}

    public static int reserve() {
        return IntStream.generate(NEXT::getAndIncrement)
                .limit(1_000)
                .filter(Loopback::isFree)
                .findFirst()
                .orElseThrow();
    }

    public static boolean answers(int port) {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException refused) {
            return false;
        }
    }
}
