package dev.barid.provider.gateway;

import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.HttpAdapter;
import java.net.URI;
import java.util.Optional;

record GatewayAdapter(
        HttpGatewayProvider.Settings settings, HttpTransport http, Context context, boolean asksForReceipts)
        implements MessageSender, HttpAdapter {
    @Override
    public CallOutcome send(OutboundMessage message, CallGate gate) {
        if (!message.attachments().isEmpty() && !settings.request().uses(Placeholders.ATTACHMENTS)) {
            return Refusal.NO_ROUTE.outcome("attachments_unsupported");
        }
        ReceiptRules receipts = settings.receipts();
        URI receiptUrl = receipts == null || !asksForReceipts
                ? null
                : receipts.auth().urlFor(context.webhookUrl(), message.attempt());
        var values = Placeholders.of(message, context.clock().instant(), settings.maxValidity(), receiptUrl);
        try {
            return http.send(settings.request().fill(values), gate, settings.reply()::outcomeOf);
        } catch (UnsendableMessageException e) {
            return Refusal.REJECTED.outcome(e.code());
        }
    }

    @Override
    public boolean isIdempotent() {
        return settings.request().isIdempotent();
    }

    @Override
    public Optional<WebhookFormat> webhook() {
        return Optional.ofNullable(settings.receipts());
    }
}
