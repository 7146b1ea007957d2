package dev.barid.api.web;

import static java.util.Objects.requireNonNullElse;

import dev.barid.infra.Json;
import dev.barid.infra.input.Problem;
import dev.barid.provider.support.UrlEncodedForm;
import jakarta.servlet.http.HttpServletRequest;
import org.apache.commons.io.function.Uncheck;
import org.springframework.http.MediaType;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads a servlet's request, on either of the hub's ports. */
public final class ServletRequests {
    private ServletRequests() {}

    /** Whether the request is a browser's navigation, and not a script's call or a page's poll. */
    public static boolean wantsPage(HttpServletRequest request) {
        return requireNonNullElse(request.getHeader("Accept"), "").contains(MediaType.TEXT_HTML_VALUE);
    }

    /** {@link BodyFilter} has already received the body and checked its size. */
    public static byte[] body(HttpServletRequest request) {
        return Uncheck.get(() -> request.getInputStream().readAllBytes());
    }

    /** Returns the query as a JSON object, so that it is validated as a body is. An empty value counts as left out. */
    public static JsonNode query(HttpServletRequest request) {
        ObjectNode query = Json.MAPPER.createObjectNode();
        String encoded = requireNonNullElse(request.getQueryString(), "");
        for (var parameter : UrlEncodedForm.parse(encoded).fields()) {
            if (query.has(parameter.getName())) {
                throw Problem.invalid(parameter.getName(), "is given twice");
            }
            query.put(parameter.getName(), StringUtils.hasLength(parameter.getValue()) ? parameter.getValue() : null);
        }
        return query;
    }
}
