package dev.barid.faults;

import dev.barid.platform.Loopback;
import java.io.IOException;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Below those that the system hands out by itself, so that none is taken while its process is dead. */
final class Ports {

    private static final AtomicInteger NEXT =
            new AtomicInteger(20_000 + (int) (ProcessHandle.current().pid() % 100) * 100);

    private Ports() {}

    static int reserve() {
        return IntStream.generate(NEXT::getAndIncrement)
                .limit(1_000)
                .filter(Loopback::isFree)
                .findFirst()
                .orElseThrow();
    }

    static boolean answers(int port) {
        try (var socket = new Socket(java.net.InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException refused) {
            return false;
        }
    }
}
