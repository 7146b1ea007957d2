package dev.barid.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.cli.client.HubException.Kind;
import dev.barid.infra.Json;
import dev.barid.infra.Secret;
import dev.barid.provider.spi.HttpCall;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Map;
import java.util.StringJoiner;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.EntityTemplate;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.io.IOCallback;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.util.RawValue;

/**
 * Calls one port of a running hub. Any answer but success throws {@link HubException}. No request is repeated or
 * redirected, and no proxy is used.
 *
 * @param login names the credentials in an error message, as in "the API key"
 */
public record HubClient(URI url, Secret authorization, String login, Timeout getTimeout) {
    private static final Timeout GET_TIMEOUT = Timeout.ofSeconds(30);
    private static final Timeout POST_TIMEOUT = Timeout.ofMinutes(10);
    private static final Timeout UPLOAD_TIMEOUT = Timeout.ofHours(6);
    private static final int MAX_CONNECTIONS = 1_000;

    /** Apache's client, as the JDK's would cost the bench as much time as the hub spends on a request. */
    private static final CloseableHttpClient HTTP = HttpClients.custom()
            .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                    .setMaxConnTotal(MAX_CONNECTIONS)
                    .setMaxConnPerRoute(MAX_CONNECTIONS)
                    .setDefaultConnectionConfig(ConnectionConfig.custom()
                            .setConnectTimeout(Timeout.ofSeconds(10))
                            .setSocketTimeout(GET_TIMEOUT)
                            .setValidateAfterInactivity(Timeout.ofSeconds(2))
                            .build())
                    // TLS is set up only for https, as loading the trusted certificates slows a command's start.
                    .setTlsSocketStrategy(
                            (socket, host, port, settings, context) -> DefaultClientTlsStrategy.createSystemDefault()
                                    .upgrade(socket, host, port, settings, context))
                    .build())
            .setRequestExecutor(new EarlyReplyExecutor())
            .setRoutePlanner(new DefaultRoutePlanner(null))
            .disableAutomaticRetries()
            .disableRedirectHandling()
            .disableCookieManagement()
            .disableContentCompression()
            .build();

    private record Reply(int status, String text) {}

    public static HubClient tenant(URI url, Secret apiKey) {
        return new HubClient(url, new Secret("Bearer " + apiKey.value()), "the API key", GET_TIMEOUT);
    }

    public static HubClient operator(URI url, String user, Secret password) {
        return new HubClient(url, new Secret(HttpCall.basic(user, password)), "the login of " + user, GET_TIMEOUT);
    }

    public HubClient withGetTimeout(Timeout timeout) {
        return new HubClient(url, authorization, login, timeout);
    }

    /** Escapes a path segment or a query value. */
    public static String escape(String part) {
        return URLEncoder.encode(part, UTF_8).replace("+", "%20");
    }

    public static String query(Map<String, String> parameters) {
        var query = new StringJoiner("&", "?", "").setEmptyValue("");
        parameters.forEach((name, value) -> query.add(name + "=" + escape(value)));
        return query.toString();
    }

    public JsonNode get(String path) {
        return jsonOf(send(request("GET", path), null, getTimeout));
    }

    /** Gets a page that is not JSON, such as the metrics. */
    public String text(String path) {
        return send(request("GET", path), null, getTimeout).text();
    }

    /** @param body is written as JSON; a {@link RawValue} holds text that is JSON already */
    public JsonNode post(String path, Object body) {
        return jsonOf(send(request("POST", path), entityOf(body), POST_TIMEOUT));
    }

    public void put(String path, Object body) {
        send(request("PUT", path), entityOf(body), POST_TIMEOUT);
    }

    /** Streams a body of any length. If the writer throws, the connection is cut, so the hub sees no complete body. */
    public JsonNode upload(String path, ContentType type, IOCallback<OutputStream> writer) {
        HttpUriRequestBase request = request("POST", path);
        var body = new EntityTemplate(-1, type, null, out -> {
            try {
                writer.execute(out);
            } catch (RuntimeException e) {
                // Apache's client would end the body properly, and the hub would import half a file.
                request.cancel();
                throw e;
            }
        });
        return jsonOf(send(request, body, UPLOAD_TIMEOUT));
    }

    private HttpUriRequestBase request(String method, String path) {
        return new HttpUriRequestBase(method, URI.create(url + path));
    }

    private static HttpEntity entityOf(Object body) {
        return new ByteArrayEntity(Json.bytes(body), ContentType.APPLICATION_JSON);
    }

    private Reply send(HttpUriRequestBase request, @Nullable HttpEntity body, Timeout timeout) {
        request.setHeader("Authorization", authorization.value());
        request.setHeader("Accept", "application/json, application/problem+json, */*;q=0.1");
        request.setEntity(body);
        var context = HttpClientContext.create();
        context.setRequestConfig(RequestConfig.custom()
                .setResponseTimeout(timeout)
                .setAuthenticationEnabled(false)
                .setProtocolUpgradeEnabled(false)
                .build());
        try {
            Reply reply = HTTP.execute(
                    request,
                    context,
                    response -> new Reply(
                            response.getCode(),
                            response.getEntity() == null ? "" : EntityUtils.toString(response.getEntity(), UTF_8)));
            if (reply.status() / 100 != 2) {
                throw failureOf(reply);
            }
            return reply;
        } catch (IOException e) {
            if (context.getAttribute(EarlyReplyExecutor.CONNECTED) != null) {
                String doubt = body == null ? "." : ", so the hub may or may not have acted.";
                throw new HubException(Kind.UNKNOWN, "No answer came from " + url + doubt);
            }
            throw new HubException(
                    Kind.UNAVAILABLE,
                    e instanceof SSLException
                            ? "No secure connection to " + url + " could be made: " + e.getMessage()
                            : "No hub is listening at " + url + ".");
        }
    }

    private JsonNode jsonOf(Reply reply) {
        JsonNode json = Json.parseLeniently(reply.text());
        if (!json.isObject()) {
            throw failureOf(reply);
        }
        return json;
    }

    private HubException failureOf(Reply reply) {
        int status = reply.status();
        JsonNode problem = Json.parseLeniently(reply.text());
        if (!problem.path("detail").isString()) {
            return new HubException(
                    status >= 500 ? Kind.UNKNOWN : Kind.UNAVAILABLE,
                    "What answered at " + url + " with status " + status + " is not a hub.");
        }
        Kind kind = status >= 500 ? Kind.UNKNOWN : status == 429 ? Kind.UNAVAILABLE : Kind.REFUSED;
        String detail = problem.path("detail").asString();
        return new HubException(
                kind, status == 401 ? "The hub at " + url + " refused " + login + "." : detail, problem);
    }
}
