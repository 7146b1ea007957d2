package dev.barid.provider.gateway;

import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import java.net.URI;
import java.util.Optional;

final class GatewayAdapter implements MessageSender {
    private final HttpGatewayProvider.Settings settings;
    private final Context context;
    private final boolean asksForReceipts;
    private final HttpTransport http;

    GatewayAdapter(HttpGatewayProvider.Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
        this.asksForReceipts = !context.omitsCallbacks();
        this.http = context.openHttp(settings.baseUrl());
    }

    @Override
    public CallOutcome send(OutboundMessage message, CallGate gate) {
        if (!message.attachments().isEmpty() && !settings.request().uses(Placeholders.ATTACHMENTS)) {
            return Refusal.NO_ROUTE.outcome("attachments_unsupported");
        }
        try {
            return settings.reply().outcomeOf(http.call(callFor(message), gate));
        } catch (UnsendableMessageException e) {
            return Refusal.REJECTED.outcome(e.code());
        } catch (CallFailedException e) {
            return e.outcome();
        }
    }

    private HttpCall callFor(OutboundMessage message) {
        ReceiptRules receipts = settings.receipts();
        URI receiptUrl = receipts == null || !asksForReceipts
                ? null
                : receipts.auth().urlFor(context.webhookUrl(), message.attempt());
        return settings.request()
                .fill(Placeholders.of(message, context.clock().instant(), settings.maxValidity(), receiptUrl));
    }

    @Override
    public boolean isIdempotent() {
        return settings.request().isIdempotent();
    }

    @Override
    public Optional<WebhookFormat> webhook() {
        return Optional.ofNullable(settings.receipts());
    }

    @Override
    public void close() {
        http.close();
    }
}
