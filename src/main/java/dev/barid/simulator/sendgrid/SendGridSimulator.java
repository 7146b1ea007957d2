package dev.barid.simulator.sendgrid;

import com.sun.net.httpserver.HttpExchange;
import dev.barid.simulator.core.ControlRequest;
import dev.barid.simulator.core.SimulatorContext;
import dev.barid.simulator.core.SimulatorPlugin;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.message.ForcedRecipients;
import dev.barid.simulator.core.message.HttpMessageSimulator;
import dev.barid.simulator.core.receipt.ReceiptSender.PendingReceipts;
import dev.barid.simulator.core.receipt.WebhookPost;
import dev.barid.simulator.core.receipt.WebhookPoster;
import dev.barid.simulator.core.receipt.WebhookRetries;
import dev.barid.simulator.core.receipt.WebhookSetting;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** SendGrid's Mail Send and its signed Event Webhook. */
public final class SendGridSimulator extends HttpMessageSimulator<SendGridRequest> {
    public static final String API_KEY = "SG.simulator-key";
    public static final String VERIFICATION_KEY = SendGridSigner.VERIFICATION_KEY;

    private static final String DOMAIN = "@" + ForcedRecipients.DOMAIN;
    private static final WebhookRetries RETRIES = new WebhookRetries(
            8,
            EnumSet.complementOf(EnumSet.of(WebhookRetries.Failure.NOT_200, WebhookRetries.Failure.REDIRECT)),
            Duration.ofSeconds(30),
            Duration.ofMinutes(2));

    private final WebhookSetting webhook = new WebhookSetting();

    public static final class Plugin extends SimulatorPlugin {
        public Plugin() {
            super("sendgrid", SendGridSimulator::new);
        }
    }

    private SendGridSimulator(SimulatorContext context) {
        // Only an event can say that a recipient has opted out.
        super(context, "/v3/mail/send", ForcedRecipients.addressesExcept(ForcedOutcome.OPTED_OUT));
    }

    @Override
    public Optional<String> summary() {
        return Optional.of(
                "SendGrid  %s  api_key %s, verification_key %s".formatted(baseUrl, API_KEY, VERIFICATION_KEY));
    }

    /** The part before the @ of an address at the simulator's domain; empty for any other address. */
    static String localPartOf(String address) {
        return address.endsWith(DOMAIN) ? address.substring(0, address.length() - DOMAIN.length()) : "";
    }

    /**
     * Sets the account's one webhook, which outlives a reset. Until then no events are posted.
     *
     * @throws IllegalArgumentException when the URL is not on loopback
     */
    public void postEventsTo(URI url) {
        webhook.set(url);
    }

    /** Signs and posts any batch, once and whatever the faults, and returns the HTTP status of the answer. */
    public int postBatch(String json) {
        return WebhookPoster.postOnce(signed(webhook.required(), json));
    }

    @Override
    protected SimulatedReply control(ControlRequest request) {
        if (!request.action().endsWith(" webhook")) {
            return super.control(request);
        }
        postEventsTo(request.webhookUrl());
        return SimulatedReply.NO_CONTENT;
    }

    @Override
    protected SendGridRequest read(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(SendGridRequest.MAX_BYTES + 1);
        return SendGridRequest.read(exchange.getRequestHeaders().getFirst("Content-Type"), body);
    }

    @Override
    protected boolean hasRightCredentials(HttpExchange exchange) {
        return ("Bearer " + API_KEY).equals(exchange.getRequestHeaders().getFirst("Authorization"));
    }

    @Override
    protected SimulatedReply errorReply(int status) {
        return switch (status) {
            case 401 -> SendGridRules.error(status, null, "The API key is not valid.");
            case 404 -> SendGridRules.error(status, null, "not found");
            case 405 -> SendGridRules.error(status, null, "method not allowed");
            case 429 ->
                SendGridRules.error(status, null, "too many requests")
                        .withHeader("X-RateLimit-Remaining", "0")
                        .withHeader(
                                "X-RateLimit-Reset",
                                Long.toString(clock.instant().getEpochSecond() + 1));
            case 502, 504 -> SimulatedReply.gatewayPage(status);
            default -> SendGridRules.error(status, null, "internal error");
        };
    }

    @Override
    protected @Nullable SimulatedReply refusalOf(SendGridRequest request, Faults faults) {
        SimulatedReply invalid = SendGridRules.refusalOf(request);
        if (invalid != null) {
            return invalid;
        }
        return request.mails().stream()
                .map(mail -> forcedRefusal(mail.to()))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private @Nullable SimulatedReply forcedRefusal(String to) {
        return switch (localPartOf(to)) {
            case "refused" -> SendGridRules.error(400, "content", "The content is refused.");
            case "account-incident" -> SendGridRules.error(403, "from", "The sender is not verified.");
            case "throttled" -> errorReply(429);
            case "unavailable" -> errorReply(503);
            case "server-error" -> errorReply(500);
            case "gateway-timeout" -> errorReply(504);
            default -> null;
        };
    }

    @Override
    protected Acceptance accept(SendGridRequest request, Instant at) {
        byte[] random = new byte[16];
        ThreadLocalRandom.current().nextBytes(random);
        String messageId = Base64.getUrlEncoder().withoutPadding().encodeToString(random);
        URI url = webhook.url();
        List<WebhookPost> batches = url == null
                ? List.of()
                : SendGridEventBatches.of(request, messageId, at).stream()
                        .map(batch -> signed(url, JsonMapper.shared().writeValueAsString(batch)))
                        .toList();
        return new Acceptance(
                messageId,
                new SimulatedReply(202, Map.of("X-Message-Id", messageId), ""),
                new PendingReceipts(() -> {}, () -> batches));
    }

    /** The line end is part of what is signed. */
    private WebhookPost signed(URI url, String json) {
        String body = json + "\r\n";
        return new WebhookPost(url, SendGridSigner.headersFor(body, clock.instant()), body, RETRIES);
    }
}
