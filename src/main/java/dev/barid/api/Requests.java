package dev.barid.api;

import static java.util.Objects.requireNonNullElse;

import dev.barid.platform.Json;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Problem;
import dev.barid.provider.http.Form;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import org.springframework.util.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads what both of the hub's ports read: a bounded body, JSON, and a query. */
final class Requests {
    static final int MAX_BODY_BYTES = 4 << 20;

    private Requests() {}

    static byte[] body(HttpServletRequest request) throws IOException {
        if (request.getContentLengthLong() <= MAX_BODY_BYTES) {
            byte[] body = request.getInputStream().readNBytes(MAX_BODY_BYTES + 1);
            if (body.length <= MAX_BODY_BYTES) {
                return body;
            }
        }
        throw new Problem(Problem.Code.TOO_LARGE, "A body may have up to " + (MAX_BODY_BYTES >> 20) + " MiB.");
    }

    /** The parser's own messages quote the input, so they are not passed on. */
    static JsonNode jsonObject(byte[] body) {
        try {
            JsonNode json = Json.MAPPER.readTree(body);
            if (!json.isObject()) {
                throw new Problem(Problem.Code.UNREADABLE, "The body must be a JSON object.");
            }
            return json;
        } catch (StreamConstraintsException e) {
            throw new Problem(
                    Problem.Code.UNREADABLE,
                    "The JSON is nested more than " + Json.MAX_NESTING + " deep, or has an overlong name or number.");
        } catch (JacksonException | NumberFormatException e) {
            TokenStreamLocation at = e instanceof JacksonException jackson ? jackson.getLocation() : null;
            throw new Problem(
                    Problem.Code.UNREADABLE,
                    "The body is not valid UTF-8 JSON with each key given once"
                            + (at == null
                                    ? "."
                                    : ": see line " + at.getLineNr() + ", column " + at.getColumnNr() + "."));
        }
    }

    /** As an object, so that it is read and checked as a body is. An empty value counts as left out. */
    static JsonNode query(HttpServletRequest request) {
        ObjectNode query = Json.MAPPER.createObjectNode();
        for (var parameter :
                Form.parse(requireNonNullElse(request.getQueryString(), "")).fields()) {
            if (query.has(parameter.getName())) {
                throw Problem.invalid(List.of(new Fault(parameter.getName(), "is given twice")));
            }
            query.put(parameter.getName(), StringUtils.hasLength(parameter.getValue()) ? parameter.getValue() : null);
        }
        return query;
    }
}
