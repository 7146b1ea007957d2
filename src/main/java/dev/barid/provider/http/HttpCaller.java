package dev.barid.provider.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.barid.platform.Json;
import dev.barid.provider.Account;
import dev.barid.provider.Adapter;
import dev.barid.provider.CallFailed;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Departure;
import dev.barid.provider.Failure;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePattern;
import org.apache.camel.Message;
import org.apache.camel.Producer;
import org.apache.camel.component.http.HttpComponent;
import org.apache.camel.component.http.HttpEndpoint;
import org.apache.camel.component.http.HttpMethods;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.config.TlsConfig;
import org.apache.hc.client5.http.impl.ChainElement;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.concurrent.Cancellable;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/**
 * One account's calls through camel-http, on connections of its own. It never repeats a request, and it knows whether
 * a request that failed had left.
 */
public final class HttpCaller implements AutoCloseable {
    /** The client runs on the calling thread, and camel-http has no way to pass it a value. */
    private static final ThreadLocal<Passage> PASSAGE = new ThreadLocal<>();

    private final CloseableHttpClient client;
    private final HttpEndpoint endpoint;
    private final Producer producer;
    private final Clock clock;

    private static final class Passage {
        private final Departure departure;
        private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
        private CallOutcome.Failed ifBroken = Failure.UNAVAILABLE.outcome("no_connection");

        Passage(Departure departure) {
            this.departure = departure;
        }

        @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the watchdog.
        void endWithin(Timeout timeout, Cancellable request) {
            ended.orTimeout(timeout.toMilliseconds(), TimeUnit.MILLISECONDS).exceptionally(late -> request.cancel());
        }
    }

    public HttpCaller(URI baseUrl, Account account, Adapter.Surroundings surroundings) {
        this.client = client(Timeout.of(account.timeout()), account.limits().inFlight());
        this.clock = surroundings.clock();
        try {
            var component = new HttpComponent();
            component.setCamelContext(surroundings.camel());
            component.setCopyHeaders(false);
            // Reads every reply at once, into memory: the default spools a long one through a stream cache.
            component.setResponsePayloadStreamingThreshold(Integer.MAX_VALUE);
            this.endpoint = (HttpEndpoint) component.createEndpoint(baseUrl + "?throwExceptionOnFailure=false");
            endpoint.setHttpClient(client);
            this.producer = endpoint.createProducer();
            ServiceHelper.startService(endpoint, producer);
        } catch (Exception e) {
            throw new IllegalStateException("No HTTP endpoint could be made for " + account.name(), e);
        }
    }

    private static CloseableHttpClient client(Timeout timeout, int connections) {
        return HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setMaxConnTotal(connections)
                        .setMaxConnPerRoute(connections)
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(timeout)
                                .setSocketTimeout(timeout)
                                // A request written to a connection that the provider has closed would end as unknown.
                                .setValidateAfterInactivity(TimeValue.ofMilliseconds(200))
                                .build())
                        .setDefaultTlsConfig(
                                TlsConfig.custom().setHandshakeTimeout(timeout).build())
                        .build())
                .setDefaultRequestConfig(RequestConfig.custom()
                        .setConnectionRequestTimeout(timeout)
                        .setResponseTimeout(timeout)
                        .setProtocolUpgradeEnabled(false)
                        .build())
                .evictIdleConnections(TimeValue.ofSeconds(30))
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableCookieManagement()
                .disableAuthCaching()
                .setUserAgent("Barid")
                .addExecInterceptorAfter(ChainElement.CONNECT.name(), "departure", (request, scope, chain) -> {
                    Passage passage = requireNonNull(PASSAGE.get());
                    if (!passage.departure.awaitClearance()) {
                        passage.ifBroken = Departure.WITHHELD;
                        scope.execRuntime.discardEndpoint();
                        throw new IOException("withheld");
                    }
                    passage.ifBroken = Failure.NO_ANSWER.outcome("no_answer");
                    // The socket's timeout is for each read and for no write, so a peer that drips could hold the slot
                    // for ever.
                    passage.endWithin(timeout, (Cancellable) scope.originalRequest);
                    ClassicHttpResponse response = chain.proceed(request, scope);
                    if (response.getEntity() != null) {
                        response.setEntity(new BoundedEntity(response.getEntity()));
                    }
                    return response;
                })
                .build();
    }

    /** @throws CallFailed if no reply came */
    public HttpReply call(HttpCall call, Departure departure) throws CallFailed {
        Exchange exchange = exchangeFor(call);
        var passage = new Passage(departure);
        PASSAGE.set(passage);
        try {
            producer.process(exchange);
        } catch (Exception e) {
            throw new CallFailed(passage.ifBroken);
        } finally {
            passage.ended.complete(true);
            PASSAGE.remove();
        }
        Message reply = exchange.getMessage();
        byte[] body = reply.getBody(byte[].class);
        String text = body == null ? "" : new String(body, UTF_8);
        return new HttpReply(
                requireNonNull(reply.getHeader(Exchange.HTTP_RESPONSE_CODE, Integer.class)),
                Json.fromProvider(text),
                RetryAfter.parse(reply.getHeader("Retry-After", String.class), clock.instant()),
                text,
                name -> Optional.ofNullable(reply.getHeader(name, String.class)));
    }

    /** A new exchange, so that no header of the lane's message can reach the provider. */
    private Exchange exchangeFor(HttpCall call) {
        Exchange exchange = endpoint.createExchange(ExchangePattern.InOut);
        Message request = exchange.getMessage();
        String[] pathAndQuery = call.target().split("\\?", 2);
        // As a string, it would have Camel search all its type converters on every call.
        request.setHeader(Exchange.HTTP_METHOD, HttpMethods.valueOf(call.method()));
        request.setHeader(Exchange.HTTP_PATH, pathAndQuery[0]);
        if (pathAndQuery.length > 1) {
            request.setHeader(Exchange.HTTP_RAW_QUERY, pathAndQuery[1]);
        }
        request.setHeader("Accept", "application/json");
        call.headers().forEach(request::setHeader);
        request.setBody(call.body().isEmpty() ? null : call.body().getBytes(UTF_8));
        return exchange;
    }

    @Override
    public void close() {
        ServiceHelper.stopService(producer, endpoint);
        client.close(CloseMode.IMMEDIATE);
    }
}
