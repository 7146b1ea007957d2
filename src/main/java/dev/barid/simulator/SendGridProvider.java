package dev.barid.simulator;

import static java.util.stream.Collectors.toUnmodifiableMap;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import dev.barid.simulator.Door.Arrival;
import dev.barid.simulator.ReceiptSender.Fate;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** SendGrid's Mail Send and its signed Event Webhook. */
final class SendGridProvider extends HttpMessageProvider<SendGridRequest> implements SimulatedSendGrid {
    static final String SEND_PATH = "/v3/mail/send";
    static final String WEBHOOK_SETTING_PATH = ControlApi.PATH + "sendgrid/webhook";

    private static final String DOMAIN = "@" + SmtpAddresses.DOMAIN;
    /** Only an event can say that a recipient has opted out. */
    private static final Map<Forced, String> FORCED = EnumSet.complementOf(EnumSet.of(Forced.OPTED_OUT)).stream()
            .collect(toUnmodifiableMap(
                    forced -> forced,
                    forced -> forced.name().toLowerCase(Locale.ROOT).replace('_', '-') + DOMAIN));

    private static final ReceiptRetries RETRIES = new ReceiptRetries(
            8,
            EnumSet.complementOf(EnumSet.of(ReceiptRetries.Failure.NOT_200, ReceiptRetries.Failure.REDIRECT)),
            Duration.ofSeconds(30),
            Duration.ofMinutes(2));

    private final Clock clock;
    private final WebhookSetting webhook = new WebhookSetting();

    SendGridProvider(Clock clock) {
        super(clock, FORCED);
        this.clock = clock;
    }

    /** What an address at the simulator's domain has before the @, and nothing for any other. */
    static String nameOf(String address) {
        return address.endsWith(DOMAIN) ? address.substring(0, address.length() - DOMAIN.length()) : "";
    }

    @Override
    public void postEventsTo(URI url) {
        webhook.set(url);
    }

    @Override
    public int postBatch(String json) {
        return ReceiptPoster.postOnce(signed(webhook.required(), json));
    }

    void serveWebhookSetting(HttpExchange exchange) throws IOException {
        try {
            postEventsTo(WebhookSetting.urlIn(exchange));
            HttpReply.NO_CONTENT.writeTo(exchange);
        } catch (IllegalArgumentException e) {
            ControlApi.error(400, String.valueOf(e.getMessage())).writeTo(exchange);
        }
    }

    @Override
    void route(HttpExchange exchange) throws IOException {
        if (!exchange.getRequestURI().getPath().equals(SEND_PATH)) {
            SendGridRules.error(404, null, "not found").writeTo(exchange);
        } else if (!exchange.getRequestMethod().equals("POST")) {
            SendGridRules.error(405, null, "method not allowed").writeTo(exchange);
        } else {
            Headers headers = exchange.getRequestHeaders();
            byte[] body = exchange.getRequestBody().readNBytes(SendGridRequest.LARGEST + 1);
            send(
                    exchange,
                    SendGridRequest.read(headers.getFirst("Content-Type"), body),
                    ("Bearer " + Simulator.SENDGRID_API_KEY).equals(headers.getFirst("Authorization")));
        }
    }

    @Override
    @Nullable
    HttpReply refusalOf(SendGridRequest request, Arrival arrival, boolean rightCredentials) {
        return switch (arrival.verdict()) {
            case SERVER_ERROR -> serverError(arrival.faults().serverError());
            case THROTTLED -> throttled(arrival.at());
            case LET_IN -> {
                if (!rightCredentials || arrival.faults().refusedLogin()) {
                    yield SendGridRules.error(401, null, "The API key is not valid.");
                }
                HttpReply mistake = SendGridRules.refusalOf(request);
                yield mistake != null ? mistake : forcedRefusal(request.to(), arrival.at());
            }
        };
    }

    private static @Nullable HttpReply forcedRefusal(String to, Instant at) {
        return switch (nameOf(to)) {
            case "invalid-recipient" -> SendGridRules.error(400, SendGridRules.RECIPIENT, to + " is not valid.");
            case "refused" -> SendGridRules.error(400, "content", "The content is refused.");
            case "account-incident" -> SendGridRules.error(403, "from", "The sender is not verified.");
            case "throttled" -> throttled(at);
            case "unavailable" -> serverError(503);
            case "server-error" -> serverError(500);
            case "gateway-timeout" -> serverError(504);
            default -> null;
        };
    }

    private static HttpReply throttled(Instant at) {
        return SendGridRules.error(429, null, "too many requests")
                .withHeader("X-RateLimit-Remaining", "0")
                .withHeader("X-RateLimit-Reset", Long.toString(at.getEpochSecond() + 1));
    }

    private static HttpReply serverError(int status) {
        return status == 502 || status == 504
                ? HttpReply.gatewayPage(status)
                : SendGridRules.error(status, null, "internal error");
    }

    @Override
    Acceptance accept(SendGridRequest request, Instant at) {
        byte[] random = new byte[16];
        ThreadLocalRandom.current().nextBytes(random);
        String messageId = Base64.getUrlEncoder().withoutPadding().encodeToString(random);
        URI url = webhook.url();
        List<Receipt> batches = url == null
                ? List.of()
                : new SendGridEvents(request, messageId, at)
                        .batches().stream()
                                .map(batch -> signed(url, JsonMapper.shared().writeValueAsString(batch)))
                                .toList();
        return new Acceptance(
                messageId,
                new HttpReply(202, Map.of("X-Message-Id", messageId), ""),
                new Fate(() -> {}, () -> batches));
    }

    /** The line end is part of what is signed. */
    private Receipt signed(URI url, String json) {
        String body = json + "\r\n";
        return new Receipt(url, SendGridSignature.headersFor(body, clock.instant()), body, RETRIES);
    }

    @Override
    Receipt webhookFor(InboundText text) {
        throw new UnsupportedOperationException("only an SMS provider receives texts");
    }
}
