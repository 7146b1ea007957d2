package dev.barid.provider.gateway;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.message.MessageLookup;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.Destinations;
import dev.barid.provider.support.HttpSender;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

record GatewayAdapter(
        HttpGatewayProvider.Settings settings, HttpTransport http, Context context, boolean asksForReceipts)
        implements HttpSender {
    @Override
    public CompletableFuture<List<CallOutcome>> send(List<OutboundMessage> batch, CallGate gate) {
        ChatRules chat = settings.chat();
        if (chat != null && !chat.destinations().containsKey(batch.get(0).to())) {
            return completedFuture(List.of(Destinations.UNKNOWN));
        }
        try {
            return HttpSender.super.send(batch, gate);
        } catch (UnsendableMessageException e) {
            return completedFuture(List.of(e.outcome()));
        }
    }

    @Override
    public HttpCall requestFor(OutboundMessage message) {
        ReceiptRules receipts = settings.receipts();
        URI receiptUrl = receipts == null || !asksForReceipts
                ? null
                : receipts.auth().urlFor(context.webhookUrl(), message.attempt());
        var values = Placeholders.of(message, context.clock().instant(), settings.maxValidity(), receiptUrl);
        for (String name : Placeholders.INDISPENSABLE) {
            if (values.has(name) && !settings.request().uses(name)) {
                throw new UnsendableMessageException(Refusal.NO_ROUTE, name + "_unsupported");
            }
        }
        ChatRules chat = settings.chat();
        if (chat != null) {
            chat.applyTo(values, message.to());
        }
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
    public boolean reportsFailures() {
        return settings.receipts() != null || settings.lookUpRules() != null;
    }

    @Override
    public Optional<MessageLookup> lookUp() {
        return Optional.ofNullable(settings.lookUpRules()).map(rules -> new GatewayLookup(rules, http));
    }

    @Override
    public Optional<WebhookFormat> webhook() {
        return Optional.ofNullable(settings.receipts());
    }

    @Override
    public Optional<String> providerName() {
        return settings.providerName();
    }

    @Override
    public Optional<Explanation> explain(String code) {
        Stream<CodeTable> tables = Stream.of(
                        Stream.of(settings.reply().codes()),
                        Stream.ofNullable(settings.receipts())
                                .map(rules -> rules.rules().codes()),
                        Stream.ofNullable(settings.lookUpRules())
                                .map(rules -> rules.rules().codes()))
                .flatMap(some -> some);
        return tables.flatMap(table -> table.errors().explain(code).stream())
                .findFirst()
                .or(() -> settings.reply().statuses().errors().explain(code.replaceFirst("^http_", "")))
                .or(() -> UnsendableMessageException.explain(code));
    }
}
