package dev.barid.simulator.vonage;

import com.sun.net.httpserver.HttpExchange;
import dev.barid.simulator.core.SimulatorContext;
import dev.barid.simulator.core.SimulatorPlugin;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.HttpListener;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.message.HttpMessageSimulator;
import dev.barid.simulator.core.message.IncomingSms;
import dev.barid.simulator.core.receipt.ReceiptSender.PendingReceipts;
import dev.barid.simulator.core.receipt.WebhookPost;
import java.io.IOException;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Vonage's Messages API v1, for SMS. It has no way to read a message back, so none is kept. */
public final class VonageSimulator extends HttpMessageSimulator<VonageRequest> {
    public static final String API_KEY = "00000000";
    public static final String API_SECRET = "simulator-secret";
    public static final String SIGNATURE_SECRET = "simulator-signature-secret-0123456789";

    private final VonageAuthCheck login = new VonageAuthCheck();

    public static final class Plugin extends SimulatorPlugin {
        public Plugin() {
            super("vonage", VonageSimulator::new);
        }
    }

    private VonageSimulator(SimulatorContext context) {
        super(context, "/v1/messages", VonageForcedNumbers.FORCED);
    }

    @Override
    public Optional<String> summary() {
        return Optional.of("Vonage    %s  api_key %s, api_secret %s, signature_secret %s"
                .formatted(baseUrl, API_KEY, API_SECRET, SIGNATURE_SECRET));
    }

    /** From now on, tokens that this application signs are accepted. The application outlives a reset. */
    public void addApplication(UUID id, RSAPublicKey key) {
        login.addApplication(id, key);
    }

    @Override
    protected VonageRequest read(HttpExchange exchange) throws IOException {
        return VonageRequest.read(exchange.getRequestHeaders().getFirst("Content-Type"), HttpListener.bodyOf(exchange));
    }

    @Override
    protected boolean hasRightCredentials(HttpExchange exchange) {
        return login.accepts(exchange.getRequestHeaders().getFirst("Authorization"), clock.instant());
    }

    @Override
    protected SimulatedReply errorReply(int status) {
        return VonageErrorReplies.forStatus(status);
    }

    @Override
    protected @Nullable SimulatedReply refusalOf(VonageRequest request, Faults faults) {
        SimulatedReply invalid = VonageRules.refusalOf(request);
        return invalid != null ? invalid : VonageForcedNumbers.refusalFor(request.to());
    }

    @Override
    protected WebhookPost webhookFor(IncomingSms text) {
        return VonageWebhooks.inbound(text, clock.instant());
    }

    @Override
    protected Acceptance accept(VonageRequest request, Instant at) {
        String messageId = UUID.randomUUID().toString();
        Faults faults = faults();
        return new Acceptance(
                messageId,
                SimulatedReply.json(202, AnyJson.object().put("message_uuid", messageId)),
                new PendingReceipts(() -> {}, () -> VonageWebhooks.statuses(messageId, request, at, faults)));
    }
}
