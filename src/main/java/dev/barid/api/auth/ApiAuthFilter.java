package dev.barid.api.auth;

import dev.barid.api.rest.PublicPortConfiguration;
import dev.barid.api.web.BulkheadFilter;
import dev.barid.api.web.ProblemReplies;
import dev.barid.catalog.Catalog;
import dev.barid.channel.inbox.InboxTokens;
import dev.barid.infra.input.Problem;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.web.cors.CorsUtils;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Sends browsers' calls to an inbox through a door of their own, so that they cannot crowd out the tenants' servers.
 * Every other call goes to the door that takes only keys.
 */
public final class ApiAuthFilter extends OncePerRequestFilter {
    public static final String GRANT = ApiAuthFilter.class.getName() + ".grant";

    private static final Pattern OPEN_TO_BROWSERS =
            Pattern.compile("/v1/users/[^/]+/inbox(/stream|/read|/[^/]+/(read|archive))?");

    private final BulkheadFilter keysDoor;
    private final BulkheadFilter browsersDoor;
    private final Catalog catalog;
    private final InboxTokens tokens;
    private final String ownOrigin;

    public ApiAuthFilter(
            BulkheadFilter keysDoor, int roomForBrowsers, Catalog catalog, InboxTokens tokens, URI publicUrl) {
        this.keysDoor = keysDoor;
        this.browsersDoor = new BulkheadFilter(roomForBrowsers, this::admit);
        this.catalog = catalog;
        this.tokens = tokens;
        this.ownOrigin = publicUrl.getScheme() + "://" + publicUrl.getRawAuthority();
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        if (!isFromABrowser(request)) {
            keysDoor.doFilter(request, response, chain);
            return;
        }
        // Neither a preflight nor an expired token names a tenant. The door checks the origin against the token's own.
        Optional<String> listed = otherOriginOf(request)
                .filter(origin -> catalog.tenants().values().stream()
                        .anyMatch(tenant -> tenant.inboxOrigins().contains(origin)));
        response.addHeader(HttpHeaders.VARY, HttpHeaders.ORIGIN);
        listed.ifPresent(origin -> {
            response.setHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, origin);
            response.setHeader(HttpHeaders.ACCESS_CONTROL_EXPOSE_HEADERS, HttpHeaders.RETRY_AFTER);
        });
        if (!CorsUtils.isPreFlightRequest(request)) {
            browsersDoor.doFilter(request, response, chain);
        } else if (listed.isPresent()) {
            response.setHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_METHODS, "GET, POST");
            response.setHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_HEADERS, "Authorization, Content-Type, Last-Event-ID");
            response.setHeader(HttpHeaders.ACCESS_CONTROL_MAX_AGE, "3600");
            response.setStatus(HttpServletResponse.SC_NO_CONTENT);
        } else {
            ProblemReplies.replyTo(unlistedOrigin()).writeTo(response);
        }
    }

    private boolean isFromABrowser(HttpServletRequest request) {
        return OPEN_TO_BROWSERS.matcher(request.getRequestURI()).matches()
                && (otherOriginOf(request).isPresent()
                        || PublicPortConfiguration.bearerOf(request)
                                .filter(InboxTokens::isInboxToken)
                                .isPresent());
    }

    private void admit(HttpServletRequest request) {
        Problem refusal = new Problem(
                Problem.Code.UNAUTHENTICATED,
                "Send an inbox token that has not expired as Authorization: Bearer <token>.");
        InboxTokens.Grant grant =
                PublicPortConfiguration.bearerOf(request).flatMap(tokens::read).orElseThrow(() -> refusal);
        var origins = catalog.tenant(grant.tenant()).orElseThrow(() -> refusal).inboxOrigins();
        if (!otherOriginOf(request).map(origins::contains).orElse(true)) {
            throw unlistedOrigin();
        }
        request.setAttribute(GRANT, grant);
    }

    /** Empty for the hub's own pages, and for a client that is no browser. */
    private Optional<String> otherOriginOf(HttpServletRequest request) {
        return Optional.ofNullable(request.getHeader(HttpHeaders.ORIGIN))
                .filter(origin -> !origin.equals(ownOrigin) && !origin.endsWith("://" + request.getHeader("Host")));
    }

    private static Problem unlistedOrigin() {
        return new Problem(Problem.Code.FORBIDDEN, "This origin is not among the tenant's inbox_origins.");
    }
}
