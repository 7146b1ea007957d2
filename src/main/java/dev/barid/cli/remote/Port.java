package dev.barid.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.barid.infra.Json;
import dev.barid.infra.Secret;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Map;
import javax.net.ssl.SSLException;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One of a hub's two ports. Any answer but success is a {@link CommandFailure}.
 *
 * @param login what the authorization is, in words
 */
record Port(URI url, Secret authorization, String login) {
    private static final Duration TO_READ = Duration.ofSeconds(30);
    private static final Duration TO_ACT = Duration.ofMinutes(10);
    private static final Duration TO_IMPORT = Duration.ofHours(6);

    static String escaped(String part) {
        return URLEncoder.encode(part, UTF_8).replace("+", "%20");
    }

    static String query(Map<String, String> parameters) {
        return parameters.isEmpty()
                ? ""
                : parameters.entrySet().stream()
                        .map(parameter -> parameter.getKey() + "=" + escaped(parameter.getValue()))
                        .collect(joining("&", "?", ""));
    }

    JsonNode get(String path) {
        return call("GET", path, null, TO_READ);
    }

    JsonNode post(String path, Object body) {
        return call("POST", path, new ByteArrayEntity(Json.bytes(body), ContentType.APPLICATION_JSON), TO_ACT);
    }

    JsonNode upload(String path, HttpEntity file) {
        return call("POST", path, file, TO_IMPORT);
    }

    private JsonNode call(String method, String path, @Nullable HttpEntity body, Duration timeout) {
        var request = new BasicClassicHttpRequest(method, url.getRawPath() + path);
        request.setHeader("Host", url.getRawAuthority());
        request.setHeader("Authorization", authorization.value());
        request.setHeader("Accept", "application/json, application/problem+json");
        request.setHeader("Connection", "close");
        request.setEntity(body);
        try (Wire wire = open(timeout)) {
            ClassicHttpResponse response = wire.exchange(request);
            return answerOf(response.getCode(), Json.parseLeniently(EntityUtils.toString(response.getEntity(), UTF_8)));
        } catch (IOException | HttpException e) {
            throw new CommandFailure(
                    ExitCode.UNAVAILABLE,
                    "No answer came from " + url + (body == null ? "." : ", so the hub may or may not have acted."),
                    null,
                    true);
        }
    }

    private Wire open(Duration timeout) {
        try {
            return Wire.open(url, timeout);
        } catch (SSLException e) {
            throw new CommandFailure(
                    ExitCode.UNAVAILABLE, "No secure connection to " + url + " could be made: " + e.getMessage());
        } catch (IOException e) {
            throw new CommandFailure(ExitCode.UNAVAILABLE, "No hub is listening at " + url + ".");
        }
    }

    private JsonNode answerOf(int status, JsonNode reply) {
        if (status / 100 == 2 && reply.isObject()) {
            return reply;
        }
        if (!reply.path("detail").isString()) {
            throw new CommandFailure(
                    ExitCode.UNAVAILABLE,
                    "What answered at " + url + " with status " + status + " is not a hub.",
                    null,
                    status >= 500);
        }
        throw new CommandFailure(
                status == 429 || status >= 500 ? ExitCode.UNAVAILABLE : ExitCode.FAILED,
                status == 401
                        ? "The hub at " + url + " refused " + login + "."
                        : reply.path("detail").asString(),
                reply,
                status >= 500);
    }
}
