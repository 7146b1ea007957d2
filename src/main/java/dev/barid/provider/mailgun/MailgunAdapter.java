package dev.barid.provider.mailgun;

import static java.util.Collections.nCopies;

import dev.barid.infra.Secret;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.HttpAdapter;
import dev.barid.provider.support.email.Mail;
import dev.barid.provider.support.email.MailBatcher;
import dev.barid.provider.support.email.MailEvent;
import dev.barid.provider.support.email.MailStatusCodes;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Mailgun takes or refuses a request as a whole, and gives its mails one id. */
record MailgunAdapter(
        HttpTransport http,
        String domain,
        Secret apiKey,
        boolean tracksOpens,
        MailBatcher batcher,
        Clock clock,
        Optional<WebhookFormat> webhook)
        implements MessageSender, HttpAdapter {

    private static final String BAD_RECIPIENT = "to parameter is not a valid address";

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
        var form = new MailgunForm(tracksOpens);
        if (size == 1) {
            form.addMime(Mail.of(batch.get(0)), clock.instant());
        } else {
            form.addBatch(batch);
        }
        HttpCall call = HttpCall.post(
                "/v3/" + domain + (size == 1 ? "/messages.mime" : "/messages"),
                HttpCall.basic("api", apiKey),
                form.contentType(),
                form.body());
        return batcher.outcomesOf(
                batch, http.send(call, batch.get(0).routing().trafficClass(), gate), reply -> outcomesOf(reply, size));
    }

    private static List<CallOutcome> outcomesOf(HttpReply reply, int mails) {
        String id = reply.isSuccess() ? reply.jsonString("id") : "";
        if (!id.isEmpty()) {
            return IntStream.range(0, mails)
                    .<CallOutcome>mapToObj(entry -> new CallOutcome.Accepted(MailEvent.idOfEntry(id, entry, mails)))
                    .toList();
        }
        String message = reply.jsonString("message");
        // Copies are recipients too, but their form was checked when they were rendered.
        boolean badRecipient = reply.status() == 400 && message.replace("'", "").startsWith(BAD_RECIPIENT);
        CallOutcome whole = reply.outcomeOfSend(
                null, badRecipient ? Optional.of(Refusal.INVALID_ADDRESS) : Optional.empty(), !message.isEmpty());
        return nCopies(mails, MailBatcher.ofUnnamedMail(whole, mails));
    }

    @Override
    public Optional<String> providerName() {
        return Optional.of("Mailgun");
    }

    @Override
    public Optional<Explanation> explain(String code) {
        return MailStatusCodes.explain(code);
    }
}
