package dev.barid.provider.sendgrid;

import dev.barid.infra.Secret;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.HttpAdapter;
import dev.barid.provider.support.email.MailBatcher;
import dev.barid.provider.support.email.MailStatusCodes;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** SendGrid has no look-up, as its logs cannot be searched for an attempt. An event names its attempt instead. */
record SendGridAdapter(
        HttpTransport http,
        Secret apiKey,
        SendGridMail.Options options,
        MailBatcher batcher,
        Optional<WebhookFormat> webhook,
        Clock clock)
        implements MessageSender, HttpAdapter {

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
        String body = SendGridMail.json(batch, options);
        HttpCall call = HttpCall.post("/v3/mail/send", "Bearer " + apiKey.value(), "application/json", body);
        int size = batch.size();
        return batcher.outcomesOf(
                batch,
                http.send(call, batch.get(0).routing().trafficClass(), gate),
                reply -> SendGridReplies.outcomesOf(reply, size, clock.instant()));
    }

    @Override
    public Optional<String> providerName() {
        return Optional.of("SendGrid");
    }

    @Override
    public Optional<Explanation> explain(String code) {
        return SendGridEvent.DROPPED_FOR.explain(code).or(() -> MailStatusCodes.explain(code));
    }
}
