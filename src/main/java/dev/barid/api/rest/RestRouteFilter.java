package dev.barid.api.rest;

import dev.barid.api.web.DeferredReply;
import dev.barid.api.web.FilterOrder;
import dev.barid.api.web.Reply;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/**
 * Hands a request straight to its route of the REST DSL, which spares it Spring Security and the dispatcher servlet.
 * It matches only a path that needs no decoding. Spring MVC takes any other spelling to the same route.
 */
@Component
@Order(FilterOrder.REST_ROUTES)
final class RestRouteFilter extends HttpFilter {
    interface Handler {
        CompletableFuture<Reply> handle(ApiRequest request);
    }

    /** @param variable the name of the path's last segment, which follows {@code prefix}; null for a fixed path */
    record Mapping(String method, String prefix, @Nullable String variable, Handler handler) {
        /** @param template a fixed path, or one whose last segment is a variable */
        static Mapping of(String method, String template, Handler handler) {
            int brace = template.lastIndexOf('{');
            return template.endsWith("}")
                    ? new Mapping(
                            method,
                            template.substring(0, brace),
                            template.substring(brace + 1, template.length() - 1),
                            handler)
                    : new Mapping(method, template, null, handler);
        }

        /** Returns the path's variables, or null if the request is for something else. */
        private @Nullable Map<String, String> match(HttpServletRequest request) {
            String path = request.getRequestURI();
            if (!path.startsWith(prefix) || !method.equals(request.getMethod())) {
                return null;
            }
            String rest = path.substring(prefix.length());
            if (variable == null) {
                return rest.isEmpty() ? Map.of() : null;
            }
            return isPlainSegment(rest) ? Map.of(variable, rest) : null;
        }

        private static boolean isPlainSegment(String text) {
            for (int at = 0; at < text.length(); at++) {
                char character = text.charAt(at);
                if (!Character.isLetterOrDigit(character) && character != '-' && character != '_') {
                    return false;
                }
            }
            return !text.isEmpty();
        }
    }

    private final List<Mapping> mappings = new CopyOnWriteArrayList<>();

    void add(Mapping mapping) {
        mappings.add(mapping);
    }

    void remove(Mapping mapping) {
        mappings.remove(mapping);
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        for (Mapping mapping : mappings) {
            Map<String, String> variables = mapping.match(request);
            if (variables != null) {
                DeferredReply.send(mapping.handler().handle(new ApiRequest(request, variables)), request, response);
                return;
            }
        }
        chain.doFilter(request, response);
    }
}
