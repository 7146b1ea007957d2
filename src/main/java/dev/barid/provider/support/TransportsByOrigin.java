package dev.barid.provider.support;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A connection pool for each server that an account's messages go to. */
public final class TransportsByOrigin implements AutoCloseable {

    /** Browsers choose their push servers, so the number has to be bounded. */
    private static final int MOST = 256;

    private final LoadingCache<URI, HttpTransport> transports;

    public TransportsByOrigin(Adapter.Context context) {
        this.transports = Caffeine.newBuilder()
                .maximumSize(MOST)
                .executor(Runnable::run)
                .<URI, HttpTransport>removalListener((origin, transport, cause) ->
                        Optional.ofNullable(transport).ifPresent(HttpTransport::close))
                .build(context::openHttp);
    }

    /** Empty unless the text is an HTTP or HTTPS URL with a host and no login. */
    public static Optional<URI> parse(String text) {
        try {
            return Optional.of(new URI(text))
                    .filter(url -> ("https".equals(url.getScheme()) || "http".equals(url.getScheme()))
                            && url.getHost() != null
                            && url.getUserInfo() == null);
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    public static URI originOf(URI url) {
        return URI.create(url.getScheme() + "://" + url.getRawAuthority().toLowerCase(Locale.ROOT));
    }

    public static String targetOf(URI url) {
        return (url.getRawPath().isEmpty() ? "/" : url.getRawPath())
                + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
    }

    /** Sends one message's call to the server of this URL. */
    public CompletableFuture<List<CallOutcome>> send(
            URI url,
            HttpCall call,
            OutboundMessage message,
            CallGate gate,
            Function<HttpReply, CallOutcome> outcomeOf) {
        return transports
                .get(originOf(url))
                .send(call, message.routing().trafficClass(), gate)
                .handle(MessageSender.single(outcomeOf));
    }

    @Override
    public void close() {
        transports.invalidateAll();
    }
}
