package dev.barid.api.rest;

import static java.util.Objects.requireNonNull;

import dev.barid.api.auth.ApiAuthFilter;
import dev.barid.api.web.BulkheadFilter;
import dev.barid.api.web.ServletRequests;
import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Tenant;
import dev.barid.infra.Ids;
import dev.barid.infra.Json;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.JsonBody;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.recipient.UserKey;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.springframework.web.servlet.HandlerMapping;
import tools.jackson.databind.JsonNode;

/** A request to the public port, as a controller's method or an ingress route gets it. Its body can be read once. */
public final class ApiRequest {
    private final HttpServletRequest http;
    private final Map<?, ?> variables;

    /** For a request that Spring MVC has matched. */
    ApiRequest(HttpServletRequest http) {
        this(http, (Map<?, ?>) http.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE));
    }

    ApiRequest(HttpServletRequest http, Map<?, ?> variables) {
        BulkheadFilter.requireAdmitted(http);
        this.http = http;
        this.variables = variables;
    }

    HttpServletRequest http() {
        return http;
    }

    Caller caller() {
        return ApiAuthFilter.callerOf(http);
    }

    /** @throws Problem unless the caller's key has the scope */
    Tenant tenant(ApiScope scope) {
        caller().require(scope);
        return caller().tenant();
    }

    /** The user whom the path's {@code id} names. The caller's key needs the scope {@code users}. */
    UserKey user() {
        return new UserKey(tenant(ApiScope.USERS).name(), readPath("id", "user_id", Parsers::externalId));
    }

    /** @param field what a fault calls the variable */
    String readPath(String variable, String field, Function<String, String> parser) {
        JsonNode path = Json.MAPPER.createObjectNode().put(field, pathVariable(variable));
        return Problem.readOrThrow(path, fields -> fields.at(field).orElse("", parser));
    }

    String pathVariable(String name) {
        return (String) requireNonNull(variables.get(name));
    }

    /** @throws Problem that there is no such {@code thing}, if the hub cannot have issued the path's {@code id} */
    UUID idOf(String thing) {
        return Ids.parse(pathVariable("id")).orElseThrow(() -> Problem.notFound(thing));
    }

    JsonNode query() {
        return ServletRequests.query(http);
    }

    <T> T readQuery(Function<Field, T> reader) {
        return Problem.readOrThrow(query(), reader);
    }

    <T> T readJson(Function<Field, T> reader) {
        return Problem.readOrThrow(json(), reader);
    }

    JsonNode json() {
        return JsonBody.parseObject(body());
    }

    JsonNode jsonOrEmpty() {
        byte[] body = body();
        return body.length == 0 ? Json.MAPPER.createObjectNode() : JsonBody.parseObject(body);
    }

    byte[] body() {
        return ServletRequests.body(http);
    }
}
