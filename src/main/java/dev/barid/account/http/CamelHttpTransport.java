package dev.barid.account.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.barid.infra.Json;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.HttpTransport;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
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
 * Sends an account's requests through camel-http, on a connection pool of its own. The gate is asked after connecting,
 * which also tells whether a request that failed had been sent.
 */
public final class CamelHttpTransport implements HttpTransport {
    /** The client runs on the calling thread, and camel-http has no way to pass it a value. */
    private static final ThreadLocal<CallState> CURRENT_CALL = new ThreadLocal<>();

    private final CloseableHttpClient client;
    private final HttpEndpoint endpoint;
    private final Producer producer;
    private final Clock clock;

    private static final class CallState {
        private final CallGate gate;
        private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
        private CallOutcome.Failed outcomeOnError = Failure.UNAVAILABLE.outcome("no_connection");

        CallState(CallGate gate) {
            this.gate = gate;
        }

        @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the watchdog.
        void endWithin(Timeout timeout, Cancellable request) {
            ended.orTimeout(timeout.toMilliseconds(), TimeUnit.MILLISECONDS).exceptionally(late -> request.cancel());
        }
    }

    public CamelHttpTransport(CamelContext camel, URI baseUrl, String account, Adapter.Context context) {
        this.client = client(Timeout.of(context.timeout()), context.maxInFlight());
        this.clock = context.clock();
        try {
            var component = new HttpComponent();
            component.setCamelContext(camel);
            component.setCopyHeaders(false);
            // Reads every reply at once, into memory: the default spools a long one through a stream cache.
            component.setResponsePayloadStreamingThreshold(Integer.MAX_VALUE);
            this.endpoint = (HttpEndpoint) component.createEndpoint(baseUrl + "?throwExceptionOnFailure=false");
            endpoint.setHttpClient(client);
            this.producer = endpoint.createProducer();
            ServiceHelper.startService(endpoint, producer);
        } catch (Exception e) {
            throw new IllegalStateException("No HTTP endpoint could be made for " + account, e);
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
                .addExecInterceptorAfter(ChainElement.CONNECT.name(), "gate", (request, scope, chain) -> {
                    CallState state = requireNonNull(CURRENT_CALL.get());
                    if (!state.gate.awaitPermit()) {
                        state.outcomeOnError = CallGate.WITHHELD;
                        scope.execRuntime.discardEndpoint();
                        throw new IOException("withheld");
                    }
                    state.outcomeOnError = Failure.NO_ANSWER.outcome("no_answer");
                    // The socket's timeout applies to each read and to no write, so a slow peer could hold the call
                    // slot for ever.
                    state.endWithin(timeout, (Cancellable) scope.originalRequest);
                    ClassicHttpResponse response = chain.proceed(request, scope);
                    if (response.getEntity() != null) {
                        response.setEntity(new BoundedEntity(response.getEntity()));
                    }
                    return response;
                })
                .build();
    }

    @Override
    public HttpReply call(HttpCall call, CallGate gate) throws CallFailedException {
        Exchange exchange = exchangeFor(call);
        var state = new CallState(gate);
        CURRENT_CALL.set(state);
        try {
            producer.process(exchange);
        } catch (Exception e) {
            throw new CallFailedException(state.outcomeOnError);
        } finally {
            state.ended.complete(true);
            CURRENT_CALL.remove();
        }
        Message reply = exchange.getMessage();
        byte[] body = reply.getBody(byte[].class);
        String text = body == null ? "" : new String(body, UTF_8);
        return new HttpReply(
                requireNonNull(reply.getHeader(Exchange.HTTP_RESPONSE_CODE, Integer.class)),
                Json.parseLeniently(text),
                RetryAfter.parse(reply.getHeader("Retry-After", String.class), clock.instant()),
                text,
                name -> Optional.ofNullable(reply.getHeader(name, String.class)));
    }

    /** A new exchange, so that no header of the lane's message can reach the provider. */
    private Exchange exchangeFor(HttpCall call) {
        Exchange exchange = endpoint.createExchange(ExchangePattern.InOut);
        Message request = exchange.getMessage();
        String[] pathAndQuery = call.target().split("\\?", 2);
        // A string here would make Camel search all its type converters on every call.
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
