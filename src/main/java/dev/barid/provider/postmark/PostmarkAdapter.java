package dev.barid.provider.postmark;

import static java.util.Collections.nCopies;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Json;
import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.HttpAdapter;
import dev.barid.provider.support.email.Mail;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Every request is a batch, whose mails Postmark takes or refuses one by one. */
record PostmarkAdapter(HttpTransport http, PostmarkProvider.Settings settings, Optional<WebhookFormat> webhook)
        implements MessageSender, HttpAdapter {

    /** Postmark takes 50 MB, and JSON can need six bytes for a character. */
    private static final int MAX_BATCH_CHARACTERS = 8_000_000;

    @Override
    public int maxBatchSize() {
        return settings.batchSize();
    }

    /** A login code shares no request, whose timeout would leave it in doubt. */
    @Override
    public List<List<OutboundMessage>> batches(List<OutboundMessage> messages) {
        var batches = new ArrayList<List<OutboundMessage>>();
        long characters = 0;
        for (OutboundMessage message : messages) {
            long own = message.content().parts().values().stream()
                    .mapToLong(String::length)
                    .sum();
            characters += own;
            if (batches.isEmpty()
                    || message.routing().trafficClass() == TrafficClass.TRANSACTIONAL
                    || batches.get(batches.size() - 1).size() == maxBatchSize()
                    || characters > MAX_BATCH_CHARACTERS) {
                batches.add(new ArrayList<>());
                characters = own;
            }
            batches.get(batches.size() - 1).add(message);
        }
        return batches;
    }

    @Override
    public CompletableFuture<List<CallOutcome>> send(List<OutboundMessage> batch, CallGate gate) {
        List<Mail> mails = batch.stream().map(Mail::of).toList();
        var call = new HttpCall(
                "POST",
                "/email/batch",
                Map.of("X-Postmark-Server-Token", settings.token().value(), "Content-Type", "application/json"),
                Json.text(mails.stream()
                        .map(mail -> PostmarkMail.of(mail, settings))
                        .toList()));
        List<String> recipients = batch.stream().map(OutboundMessage::to).toList();
        return http.send(call, batch.get(0).routing().trafficClass(), gate)
                .handle((reply, failure) -> failure == null
                        ? PostmarkReplies.outcomesOf(reply, recipients)
                        : nCopies(recipients.size(), CallFailedException.outcomeOf(failure)));
    }

    @Override
    public Optional<String> providerName() {
        return Optional.of("Postmark");
    }

    @Override
    public Optional<Explanation> explain(String code) {
        return PostmarkReplies.CODES.explain(code);
    }
}
