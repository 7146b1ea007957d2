package dev.barid.api.web;

import dev.barid.infra.input.Problem;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Stands before a group of routes. It admits a bounded number of requests, so that the API and the webhooks cannot
 * take each other's threads, and hands their bodies on as bytes. An upload is left to be streamed.
 */
public final class BulkheadFilter extends OncePerRequestFilter {
    public static final String BODY = BulkheadFilter.class.getName() + ".body";

    private final Semaphore room;
    private final Consumer<HttpServletRequest> guard;

    /** @param guard throws a {@link Problem} to refuse a request */
    public BulkheadFilter(int room, Consumer<HttpServletRequest> guard) {
        this.room = new Semaphore(room);
        this.guard = guard;
    }

    /** A spelling of the path that reaches a handler without passing its door gets nothing. */
    public static void requirePassed(HttpServletRequest request) {
        if (request.getAttribute(BODY) == null) {
            throw Problem.notFound("path");
        }
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        try {
            guard.accept(request);
            if (!room.tryAcquire()) {
                throw Problem.tryLater(
                        Problem.Code.UNAVAILABLE, "Too many requests are under way.", Duration.ofSeconds(1));
            }
            try {
                if (!Uploads.isUpload(request)) {
                    request.setAttribute(BODY, ServletRequests.body(request));
                }
                chain.doFilter(new Emptied(request), response);
            } finally {
                room.release();
            }
        } catch (Problem problem) {
            if (problem.code() == Problem.Code.UNAUTHENTICATED) {
                response.setHeader("WWW-Authenticate", "Bearer");
            }
            ProblemReplies.replyTo(problem).writeTo(response);
        }
    }

    /** Shows Camel no content type and no parameters, so that it neither decodes a form nor turns a query into headers. */
    private static final class Emptied extends HttpServletRequestWrapper {
        Emptied(HttpServletRequest request) {
            super(request);
        }

        @Override
        public String getContentType() {
            return MediaType.APPLICATION_OCTET_STREAM_VALUE;
        }

        @Override
        public @Nullable String getCharacterEncoding() {
            return null;
        }

        @Override
        public Enumeration<String> getParameterNames() {
            return Collections.emptyEnumeration();
        }

        @Override
        public Map<String, String[]> getParameterMap() {
            return Map.of();
        }
    }
}
