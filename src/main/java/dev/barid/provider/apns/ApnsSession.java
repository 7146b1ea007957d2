package dev.barid.provider.apns;

import dev.barid.provider.spi.Http2Session;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.support.ReusedToken;

/** One connection to Apple, which has a provider token of its own. */
record ApnsSession(ReusedToken token) implements Http2Session {
    @Override
    public String authorization() {
        return token.current();
    }

    /** Apple asks for a new connection after these replies, and a refused token can leave a connection stuck. */
    @Override
    public boolean continuesAfter(HttpReply reply) {
        return switch (reply.status()) {
            case 200 -> true;
            case 403, 503 -> false;
            default -> !new ApnsReply(reply).reason().equals("IdleTimeout");
        };
    }
}
