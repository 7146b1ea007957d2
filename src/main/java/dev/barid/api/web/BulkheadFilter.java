package dev.barid.api.web;

import dev.barid.infra.input.Problem;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Limits the requests under way on a group of paths, so that one kind of client cannot take all of Tomcat's threads. */
public final class BulkheadFilter extends HttpFilter {
    private static final String ADMITTED = BulkheadFilter.class.getName() + ".admitted";

    private final Bulkhead bulkhead;

    public BulkheadFilter(String name, int limit) {
        this.bulkhead = Bulkhead.of(
                name, BulkheadConfig.custom().maxConcurrentCalls(limit).build());
    }

    /**
     * Refuses a request that has passed no bulkhead. Tomcat picks filters by the normalised path and Spring picks a
     * handler by the raw one, so {@code /u/..} reaches a handler without one.
     */
    public static void requireAdmitted(HttpServletRequest request) {
        if (request.getAttribute(ADMITTED) == null) {
            throw Problem.notFound("path");
        }
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        if (!bulkhead.tryAcquirePermission()) {
            ProblemReplies.replyTo(Problem.unavailable("Too many requests are under way."))
                    .writeTo(response);
            return;
        }
        try {
            request.setAttribute(ADMITTED, true);
            chain.doFilter(request, response);
        } finally {
            DeferredReply.whenReady(request, response, status -> bulkhead.onComplete());
        }
    }
}
