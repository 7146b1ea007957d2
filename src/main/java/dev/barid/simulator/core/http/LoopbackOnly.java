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

    // A literal, and unlike getLoopbackAddress() never the IPv6 address.
    @SuppressWarnings("AddressSelection")
    public static InetSocketAddress port(int port) {
        return new InetSocketAddress(HOST, port);
    }

    /** True for an HTTP URL on this machine, by its text alone: even a DNS look-up would leave the machine. */
    public static boolean isTargetOf(URI url) {
        return HttpUrl.parse(url.toString()) != null
                && LOCAL_HOST.matcher(url.getHost()).matches();
    }
}
