package dev.barid.provider.support.tracking;

import dev.barid.infra.Json;
import dev.barid.infra.Secret;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpCall;
import java.util.Map;

/** A JSON API that takes its key in a header of its own. */
public record JsonApi(String keyHeader, Secret key) {
    /** A 2xx that is not the provider's JSON, such as a proxy's page, says nothing of what became of the request. */
    public static final CallOutcome.Failed UNREADABLE = Failure.NO_ANSWER.outcome("unreadable_reply");

    public HttpCall get(String target) {
        return call("GET", target, "");
    }

    public HttpCall post(String target, Object body) {
        return call("POST", target, Json.text(body));
    }

    public HttpCall delete(String target) {
        return call("DELETE", target, "");
    }

    private HttpCall call(String method, String target, String body) {
        return new HttpCall(method, target, Map.of(keyHeader, key.value(), "Content-Type", "application/json"), body);
    }
}
