package dev.barid.api.auth;

import dev.barid.api.web.BulkheadFilter;
import dev.barid.api.web.FilterOrder;
import dev.barid.api.web.ProblemReplies;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.channel.inbox.InboxTokens;
import dev.barid.infra.input.Problem;
import dev.barid.recipient.consent.SignedLinks;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.boot.web.servlet.FilterRegistration;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;
import org.springframework.web.cors.CorsUtils;

/**
 * Authenticates every call under {@code /v1}. A tenant's server sends an API key. A browser sends an inbox token, may
 * reach only that user's inbox and preferences, and has a bulkhead of its own, so that browsers cannot crowd out the servers.
 */
@Component
@FilterRegistration(urlPatterns = "/v1/*", order = FilterOrder.ADMISSION)
public final class ApiAuthFilter extends HttpFilter {
    private static final String CALLER = ApiAuthFilter.class.getName() + ".caller";
    private static final String GRANT = ApiAuthFilter.class.getName() + ".grant";
    private static final String BEARER = "Bearer ";
    private static final Pattern OPEN_TO_BROWSERS = Pattern.compile(
            "/v1/users/[^/]+/(preferences/effective|inbox(/stream|/read|/texts|/push(/(un)?subscribe)?|/[^/]+/(un)?(read|archive))?)");
    private static final Pattern PATCHED_BY_BROWSERS = Pattern.compile("/v1/users/[^/]+/preferences");

    private final BulkheadFilter servers = new BulkheadFilter("API keys", 256);
    private final BulkheadFilter browsers = new BulkheadFilter("inbox tokens", 48);
    private final Catalog catalog;
    private final InboxTokens tokens;
    private final String ownOrigin;

    ApiAuthFilter(Catalog catalog, InboxTokens tokens, SignedLinks links) {
        this.catalog = catalog;
        this.tokens = tokens;
        this.ownOrigin =
                links.publicUrl().getScheme() + "://" + links.publicUrl().getRawAuthority();
    }

    /** Only for a call that was made with an API key. */
    public static Caller callerOf(HttpServletRequest request) {
        return (Caller) request.getAttribute(CALLER);
    }

    /** Present in place of a caller when the call was made with an inbox token. */
    public static Optional<InboxTokens.Grant> grantOf(HttpServletRequest request) {
        return Optional.ofNullable((InboxTokens.Grant) request.getAttribute(GRANT));
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        try {
            if (isFromABrowser(request)) {
                filterBrowser(request, response, chain);
            } else {
                request.setAttribute(CALLER, checkApiKey(request));
                servers.doFilter(request, response, chain);
            }
        } catch (Problem problem) {
            if (problem.code() == Problem.Code.UNAUTHENTICATED) {
                response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
            }
            ProblemReplies.replyTo(problem).writeTo(response);
        }
    }

    private Caller checkApiKey(HttpServletRequest request) {
        return bearerOf(request)
                .flatMap(catalog::callerWithKey)
                .orElseThrow(() -> new Problem(
                        Problem.Code.UNAUTHENTICATED, "Send a tenant's API key as Authorization: Bearer <key>."));
    }

    private boolean isFromABrowser(HttpServletRequest request) {
        boolean patches = request.getMethod().equals("PATCH") || CorsUtils.isPreFlightRequest(request);
        return (OPEN_TO_BROWSERS.matcher(request.getRequestURI()).matches()
                        || (patches
                                && PATCHED_BY_BROWSERS
                                        .matcher(request.getRequestURI())
                                        .matches()))
                && (otherOriginOf(request).isPresent()
                        || bearerOf(request).filter(InboxTokens::isInboxToken).isPresent());
    }

    private void filterBrowser(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        // Neither a preflight nor an expired token names a tenant, so any tenant's origin gets the CORS headers.
        Optional<String> listed = otherOriginOf(request)
                .filter(origin -> catalog.tenants().values().stream()
                        .anyMatch(tenant -> tenant.inboxOrigins().contains(origin)));
        response.addHeader(HttpHeaders.VARY, HttpHeaders.ORIGIN);
        listed.ifPresent(origin -> {
            response.setHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, origin);
            response.setHeader(HttpHeaders.ACCESS_CONTROL_EXPOSE_HEADERS, HttpHeaders.RETRY_AFTER);
        });
        if (!CorsUtils.isPreFlightRequest(request)) {
            request.setAttribute(GRANT, checkInboxToken(request));
            browsers.doFilter(request, response, chain);
        } else if (listed.isPresent()) {
            response.setHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, PATCH");
            response.setHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_HEADERS, "Authorization, Content-Type, Last-Event-ID");
            response.setHeader(HttpHeaders.ACCESS_CONTROL_MAX_AGE, "3600");
            response.setStatus(HttpServletResponse.SC_NO_CONTENT);
        } else {
            throw unlistedOrigin();
        }
    }

    /** Also checks that the token's own tenant lists the origin. */
    private InboxTokens.Grant checkInboxToken(HttpServletRequest request) {
        Problem refusal = new Problem(
                Problem.Code.UNAUTHENTICATED,
                "Send an inbox token that has not expired as Authorization: Bearer <token>.");
        InboxTokens.Grant grant = bearerOf(request).flatMap(tokens::read).orElseThrow(() -> refusal);
        var origins = catalog.tenant(grant.tenant()).orElseThrow(() -> refusal).inboxOrigins();
        if (!otherOriginOf(request).map(origins::contains).orElse(true)) {
            throw unlistedOrigin();
        }
        return grant;
    }

    private static Optional<String> bearerOf(HttpServletRequest request) {
        return Optional.ofNullable(request.getHeader(HttpHeaders.AUTHORIZATION))
                .filter(header -> StringUtils.startsWithIgnoreCase(header, BEARER))
                .map(header -> header.substring(BEARER.length()).strip());
    }

    /** Empty for the hub's own pages, and for a client that is not a browser. */
    private Optional<String> otherOriginOf(HttpServletRequest request) {
        return Optional.ofNullable(request.getHeader(HttpHeaders.ORIGIN))
                .filter(origin -> !origin.equals(ownOrigin) && !origin.endsWith("://" + request.getHeader("Host")));
    }

    private static Problem unlistedOrigin() {
        return Problem.forbidden("This origin is not among the tenant's inbox_origins.");
    }
}
