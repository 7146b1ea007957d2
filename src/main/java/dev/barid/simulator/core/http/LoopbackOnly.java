package dev.barid.simulator.core.http;

import java.net.InetSocketAddress;
import java.net.URI;
import java.util.regex.Pattern;

/** The simulator neither listens to nor calls any other machine. */
public final class LoopbackOnly {
    public static final String HOST = "127.0.0.1";
    private static final Pattern LOCAL_HOST = Pattern.compile(
            "localhost|\\[::1]|127(\\.(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)){3}", Pattern.CASE_INSENSITIVE);

    private LoopbackOnly() {}

    @SuppressWarnings("AddressSelection")
    public // A literal, and unlike getLoopbackAddress() never the IPv6 one.
    static InetSocketAddress port(int port) {
        return new InetSocketAddress(HOST, port);
    }

    /** Goes by the URL's text alone, since even a DNS look-up would leave the machine. */
    public static boolean isTargetOf(URI url) {
        return url.getHost() != null && LOCAL_HOST.matcher(url.getHost()).matches();
    }
}
