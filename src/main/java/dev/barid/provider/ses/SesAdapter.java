package dev.barid.provider.ses;

import dev.barid.catalog.TrafficClass;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.email.Mail;
import dev.barid.provider.support.email.MailBatcher;
import dev.barid.provider.support.email.MailStatusCodes;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Sends one mail with SendEmail, and a batch with SendBulkEmail. */
record SesAdapter(
        HttpTransport http,
        RequestSigner signer,
        @Nullable String configurationSet,
        MailBatcher batcher,
        Optional<SnsWebhook> events)
        implements MessageSender {

    @Override
    public int maxBatchSize() {
        return batcher.maxSize();
    }

    @Override
    public List<List<OutboundMessage>> batches(List<OutboundMessage> messages) {
        return batcher.group(messages);
    }

    @Override
    public CompletableFuture<List<CallOutcome>> send(List<OutboundMessage> batch, CallGate gate) {
        int size = batch.size();
        TrafficClass trafficClass = batch.get(0).routing().trafficClass();
        CompletableFuture<HttpCall> signed = size == 1
                ? signer.post("/v2/email/outbound-emails", SesMail.json(Mail.of(batch.get(0)), configurationSet))
                : signer.post("/v2/email/outbound-bulk-emails", SesMail.bulkJson(batch, configurationSet));
        return batcher.outcomesOf(
                batch,
                signed.thenCompose(call -> http.send(call, trafficClass, gate)),
                reply -> SesReplies.outcomesOf(reply, size));
    }

    @Override
    public Optional<WebhookFormat> webhook() {
        return events.map(WebhookFormat.class::cast);
    }

    @Override
    public void close() {
        http.close();
        signer.close();
        events.ifPresent(SnsWebhook::close);
    }

    @Override
    public Optional<String> providerName() {
        return Optional.of("Amazon SES");
    }

    @Override
    public Optional<Explanation> explain(String code) {
        return SesReplies.ERRORS.explain(code).or(() -> MailStatusCodes.explain(code));
    }
}
