package dev.barid.provider.support.oauth;

import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.support.AuthRetry;
import dev.barid.provider.support.TransportsByOrigin;
import java.util.concurrent.CompletableFuture;

/** Keeps one account supplied with an access token, from when it is opened until it is closed. */
public final class AccessTokens implements AutoCloseable {
    private final AuthRetry authRetry = new AuthRetry();
    private final HttpTransport http;
    private final AccessTokenCache cache;

    public AccessTokens(Grant grant, Adapter.Context context) {
        this.http = context.openHttp(TransportsByOrigin.originOf(grant.tokenUrl()));
        this.cache = new AccessTokenCache(
                new TokenEndpoint(grant, http, context.clock())::fetch, context.timeout(), context.clock());
        cache.keepFresh();
    }

    /** Fails with a {@link CallFailedException} if there is no token in time. */
    public CompletableFuture<AccessToken> current() {
        return cache.current();
    }

    /** The provider has taken a token. */
    public void accepted() {
        authRetry.accepted();
    }

    /**
     * Replaces a token that the provider has refused, and says what the refusal means: a retry for the first token, and
     * an account incident for its replacement. Fails like {@link #current} if the grant itself has been revoked.
     */
    public CompletableFuture<Failure> refused(AccessToken token) {
        cache.discard(token);
        return cache.current().thenApply(renewed -> authRetry.refused(token));
    }

    @Override
    public void close() {
        cache.close();
        http.close();
    }
}
