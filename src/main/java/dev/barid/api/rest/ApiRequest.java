package dev.barid.api.rest;

import static java.util.Objects.requireNonNull;

import dev.barid.api.auth.ApiAuthFilter;
import dev.barid.api.web.BulkheadFilter;
import dev.barid.api.web.ServletRequests;
import dev.barid.catalog.Caller;
import dev.barid.channel.inbox.InboxTokens;
import dev.barid.infra.Ids;
import dev.barid.infra.Json;
import dev.barid.infra.input.JsonBody;
import dev.barid.infra.input.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** A call that has passed its door: to {@code /v1} by a known caller, or to a recipient's page. */
public final class ApiRequest {
    private final HttpServletRequest request;
    private final Map<String, String> pathParameters;

    public ApiRequest(HttpServletRequest request, Map<String, String> pathParameters) {
        this.request = request;
        this.pathParameters = pathParameters;
    }

    Caller caller() {
        return (Caller) request.getAttribute(PublicPortConfiguration.CALLER);
    }

    /** Present in place of a caller, where a browser calls an inbox. */
    Optional<InboxTokens.Grant> inboxGrant() {
        return Optional.ofNullable((InboxTokens.Grant) request.getAttribute(ApiAuthFilter.GRANT));
    }

    String pathVariable(String name) {
        return requireNonNull(pathParameters.get(name));
    }

    /** @throws Problem unless the id in the path could be one of ours */
    UUID idOf(String thing) {
        return Ids.parse(pathVariable("id")).orElseThrow(() -> Problem.notFound(thing));
    }

    JsonNode query() {
        return ServletRequests.query(request);
    }

    JsonNode json() {
        return JsonBody.parseObject(body());
    }

    JsonNode jsonOrEmpty() {
        return body().length == 0 ? Json.MAPPER.createObjectNode() : json();
    }

    private byte[] body() {
        return (byte[]) request.getAttribute(BulkheadFilter.BODY);
    }
}
