package dev.barid.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.api.auth.Operator;
import dev.barid.infra.Json;
import dev.barid.infra.Secret;
import dev.barid.provider.spi.HttpCall;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.EntityTemplate;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import tools.jackson.databind.JsonNode;

/** A caller of a running hub, for the demo and the bench. Any answer but success fails the call. */
public record HubClient(URI url, Secret authorization) {
    private static final int CONNECTIONS = 1_000;
    /** Not the JDK's, which costs as much as the hub spends on a request. */
    private static final CloseableHttpClient HTTP =
            HttpClients.createMinimal(PoolingHttpClientConnectionManagerBuilder.create()
                    .setMaxConnTotal(CONNECTIONS)
                    .setMaxConnPerRoute(CONNECTIONS)
                    .setDefaultConnectionConfig(ConnectionConfig.custom()
                            .setSocketTimeout(Timeout.ofMinutes(5))
                            .setValidateAfterInactivity(TimeValue.ofSeconds(2))
                            .build())
                    .build());

    private static final Executor CALLERS = Executors.newCachedThreadPool();

    public static HubClient tenant(URI url, Secret apiKey) {
        return new HubClient(url, new Secret("Bearer " + apiKey.value()));
    }

    public static HubClient operator(URI url, Operator operator) {
        return new HubClient(url, new Secret(HttpCall.basic(operator.user(), operator.password())));
    }

    public CompletableFuture<JsonNode> post(String path, String json) {
        return later("POST", path, new StringEntity(json, ContentType.APPLICATION_JSON));
    }

    public void put(String path, String json) {
        send("PUT", path, new StringEntity(json, ContentType.APPLICATION_JSON));
    }

    public CompletableFuture<JsonNode> upload(String path, Iterable<byte[]> pieces) {
        return later("POST", path, new EntityTemplate(-1, null, null, body -> {
            for (byte[] piece : pieces) {
                body.write(piece);
            }
        }));
    }

    public JsonNode get(String path) {
        return Json.MAPPER.readTree(text(path));
    }

    public String text(String path) {
        return send("GET", path, null);
    }

    private CompletableFuture<JsonNode> later(String method, String path, HttpEntity body) {
        return CompletableFuture.supplyAsync(() -> Json.MAPPER.readTree(send(method, path, body)), CALLERS);
    }

    private String send(String method, String path, @Nullable HttpEntity body) {
        var request = new BasicClassicHttpRequest(method, url.resolve(path));
        request.setHeader("Authorization", authorization.value());
        request.setEntity(body);
        try {
            return HTTP.execute(request, response -> {
                String text = response.getEntity() == null ? "" : EntityUtils.toString(response.getEntity(), UTF_8);
                Assert.state(response.getCode() < 300, () -> "The hub answered " + path + " with " + text);
                return text;
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
