package dev.barid.platform;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.OptionalInt;

public final class Loopback {
    public static final String HOST = "127.0.0.1";

    private Loopback() {}

    public static int freePort() {
        return bind(0).orElseThrow(() -> new CannotStart("No port is free on " + HOST + "."));
    }

    public static int preferredOrFreePort(int preferred) {
        return bind(preferred).orElseGet(Loopback::freePort);
    }

    public static boolean isFree(int port) {
        return bind(port).isPresent();
    }

    private static OptionalInt bind(int port) {
        try (var socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return OptionalInt.of(socket.getLocalPort());
        } catch (IOException taken) {
            return OptionalInt.empty();
        }
    }
}
