package dev.barid.api;

import dev.barid.catalog.Caller;
import dev.barid.platform.Ids;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** A call to {@code /v1} by a known caller. */
public final class ApiRequest {
    private final HttpServletRequest request;
    private final String id;

    ApiRequest(HttpServletRequest request, String id) {
        this.request = request;
        this.id = id;
    }

    Caller caller() {
        return (Caller) request.getAttribute(PublicPort.CALLER);
    }

    /** The id in the path, if it could be one of ours. */
    Optional<UUID> id() {
        return Ids.parse(id);
    }

    JsonNode query() {
        return Requests.query(request);
    }

    JsonNode json() {
        return Requests.jsonObject((byte[]) request.getAttribute(Door.BODY));
    }
}
