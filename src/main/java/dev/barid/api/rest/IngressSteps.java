package dev.barid.api.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.barid.api.web.BulkheadFilter;
import dev.barid.api.web.Reply;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.WebhookRequest;
import dev.barid.webhook.WebhookReceiver;
import jakarta.servlet.http.HttpServletRequest;
import java.net.http.HttpHeaders;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.component.platform.http.springboot.PlatformHttpMessage;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerMapping;

/** Where HTTP becomes values and back. No header of a request travels on through a route, or into its reply. */
@Component
public class IngressSteps {
    public ApiRequest readApiRequest(Exchange exchange) {
        return new ApiRequest(requestOf(exchange), enter(exchange));
    }

    public WebhookReceiver.Incoming readWebhook(Exchange exchange) {
        HttpServletRequest request = requestOf(exchange);
        Map<String, List<String>> headers = Collections.list(request.getHeaderNames()).stream()
                .collect(
                        toMap(name -> name, name -> Collections.list(request.getHeaders(name)), (same, again) -> same));
        return new WebhookReceiver.Incoming(
                requireNonNull(enter(exchange).get("account")),
                new WebhookRequest(
                        requireNonNullElse(request.getQueryString(), ""),
                        HttpHeaders.of(headers, (name, value) -> true),
                        (byte[]) request.getAttribute(BulkheadFilter.BODY)));
    }

    public Reply acknowledge(WebhookFormat.Acknowledgement acknowledgement) {
        return new Reply(200, acknowledgement.contentType(), acknowledgement.body(), Map.of());
    }

    public void write(Exchange exchange) {
        Message message = exchange.getMessage();
        Reply reply = requireNonNull(message.getBody(Reply.class));
        message.removeHeaders("*");
        message.setHeader(Exchange.HTTP_RESPONSE_CODE, reply.status());
        message.setHeader(Exchange.CONTENT_TYPE, reply.contentType());
        reply.headers().forEach(message::setHeader);
        // Chunks would take a second packet.
        message.setHeader(Exchange.HTTP_CHUNKED, false);
        message.setBody(reply.body().getBytes(UTF_8));
    }

    /** Returns the path's parameters as Spring has read them. */
    private static Map<String, String> enter(Exchange exchange) {
        Map<?, ?> parameters =
                (Map<?, ?>) requestOf(exchange).getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE);
        exchange.getMessage().removeHeaders("*");
        return parameters.entrySet().stream()
                .collect(toMap(
                        entry -> entry.getKey().toString(),
                        entry -> entry.getValue().toString()));
    }

    private static HttpServletRequest requestOf(Exchange exchange) {
        HttpServletRequest request =
                requireNonNull(exchange.getIn(PlatformHttpMessage.class)).getRequest();
        BulkheadFilter.requirePassed(request);
        return request;
    }
}
