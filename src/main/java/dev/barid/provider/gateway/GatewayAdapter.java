package dev.barid.provider.gateway;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.HttpSender;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

record GatewayAdapter(
        HttpGatewayProvider.Settings settings, HttpTransport http, Context context, boolean asksForReceipts)
        implements HttpSender {
    @Override
    public CompletableFuture<List<CallOutcome>> send(List<OutboundMessage> batch, CallGate gate) {
        if (!batch.get(0).attachments().isEmpty() && !settings.request().uses(Placeholders.ATTACHMENTS)) {
            return completedFuture(List.of(Refusal.NO_ROUTE.outcome("attachments_unsupported")));
        }
        try {
            return HttpSender.super.send(batch, gate);
        } catch (UnsendableMessageException e) {
            return completedFuture(List.of(Refusal.REJECTED.outcome(e.code())));
        }
    }

    @Override
    public HttpCall requestFor(OutboundMessage message) {
        ReceiptRules receipts = settings.receipts();
        URI receiptUrl = receipts == null || !asksForReceipts
                ? null
                : receipts.auth().urlFor(context.webhookUrl(), message.attempt());
        var values = Placeholders.of(message, context.clock().instant(), settings.maxValidity(), receiptUrl);
        return settings.request().fill(values);
    }

    @Override
    public CallOutcome outcomeOf(HttpReply reply) {
        return settings.reply().outcomeOf(reply);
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
