package dev.barid.account;

import java.net.URI;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Decides whether a provider can call the hub back. Twilio refuses every message whose callback is on {@code
 * localhost}, so such a URL is left out. No name is resolved, so every node and {@code barid check} agree.
 */
final class CallbackUrls {
    private static final Pattern THIS_MACHINE =
            Pattern.compile("(.+\\.)?localhost|127(\\.\\d+){3}|0\\.0\\.0\\.0|\\[[0:]+1?]");

    /** A name without a dot or in a private zone; then private, shared and link-local IPv4; then the same in IPv6. */
    private static final Pattern OWN_NETWORK =
            Pattern.compile("[^.:]+|.+\\.(local|localdomain|internal|lan|home\\.arpa|svc)"
                    + "|(10\\.\\d+|192\\.168|169\\.254|172\\.(1[6-9]|2\\d|3[01])|100\\.(6[4-9]|[7-9]\\d|1[01]\\d|12[0-7]))\\.\\d+\\.\\d+"
                    + "|\\[(f[cd]\\p{XDigit}{2}|fe[89ab]\\p{XDigit}):.*");

    private enum Reach {
        THIS_MACHINE,
        OWN_NETWORK,
        INTERNET
    }

    private CallbackUrls() {}

    /** A provider on this machine can call any address, and one in the local network can call any but loopback. */
    static boolean canCall(URI provider, URI hub) {
        return reachOf(hub).compareTo(reachOf(provider)) >= 0;
    }

    private static Reach reachOf(URI url) {
        String host = String.valueOf(url.getHost()).toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
        if (THIS_MACHINE.matcher(host).matches()) {
            return Reach.THIS_MACHINE;
        }
        return OWN_NETWORK.matcher(host).matches() ? Reach.OWN_NETWORK : Reach.INTERNET;
    }
}
