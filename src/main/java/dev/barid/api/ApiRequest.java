package dev.barid.api;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Caller;
import dev.barid.inbox.InboxTokens;
import dev.barid.platform.Ids;
import dev.barid.platform.Json;
import dev.barid.platform.input.JsonBody;
import dev.barid.platform.input.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** A call that has passed its door: to {@code /v1} by a known caller, or to a recipient's page. */
public final class ApiRequest {
    private final HttpServletRequest request;
    private final Map<String, String> pathParameters;

    ApiRequest(HttpServletRequest request, Map<String, String> pathParameters) {
        this.request = request;
        this.pathParameters = pathParameters;
    }

    Caller caller() {
        return (Caller) request.getAttribute(PublicPort.CALLER);
    }

    /** Present in place of a caller, where a browser calls an inbox. */
    Optional<InboxTokens.Grant> inboxGrant() {
        return Optional.ofNullable((InboxTokens.Grant) request.getAttribute(InboxEntrance.GRANT));
    }

    String inPath(String name) {
        return requireNonNull(pathParameters.get(name));
    }

    /** @throws Problem unless the id in the path could be one of ours */
    UUID idOf(String thing) {
        return Ids.parse(inPath("id")).orElseThrow(() -> Problem.notFound(thing));
    }

    JsonNode query() {
        return Requests.query(request);
    }

    JsonNode json() {
        return JsonBody.object(body());
    }

    JsonNode jsonOrEmpty() {
        return body().length == 0 ? Json.MAPPER.createObjectNode() : json();
    }

    private byte[] body() {
        return (byte[]) request.getAttribute(Door.BODY);
    }
}
