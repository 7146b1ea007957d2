package dev.barid.provider.camel;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Json;
import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.EndpointTransport;
import dev.barid.provider.spi.ErrorClass;
import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.message.Attachment;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.BlockingCalls;
import dev.barid.provider.support.ErrorCodes;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An exchange that ends well is an acceptance, unless its route says otherwise. */
record CamelAdapter(EndpointTransport endpoint, Duration timeout) implements MessageSender {

    private static final String MESSAGE_ID = "BaridMessageId";

    /** An id is stored in the clear, so it must not be free text. */
    private static final Pattern IDENTIFIER = Pattern.compile("[!-~]{1,128}");

    private record Body(
            UUID deliveryId,
            String idempotencyKey,
            String tenant,
            TrafficClass trafficClass,
            String from,
            String to,
            long secondsLeft,
            @Nullable URI unsubscribeUrl,
            Map<String, Object> content,
            List<Attachment> attachments) {}

    @Override
    public CompletableFuture<List<CallOutcome>> send(List<OutboundMessage> batch, CallGate gate) {
        return BlockingCalls.start(gate::awaitPermit)
                .thenCompose(permitted -> permitted
                        ? BlockingCalls.start(() -> call(batch.get(0)))
                                .completeOnTimeout(
                                        Failure.NO_ANSWER.outcome("no_answer"),
                                        timeout.toMillis(),
                                        TimeUnit.MILLISECONDS)
                        : CompletableFuture.<CallOutcome>completedFuture(CallGate.WITHHELD))
                .thenApply(List::of);
    }

    private CallOutcome call(OutboundMessage message) {
        var body = new Body(
                message.attempt().work(),
                message.idempotencyKey(),
                message.routing().tenant(),
                message.routing().trafficClass(),
                message.from(),
                message.to(),
                message.timeLeft().toSeconds(),
                message.privateUnsubscribeUrl().orElse(null),
                message.content().fields(),
                message.attachments());
        try {
            return outcomeOf(endpoint.send(Json.text(body)));
        } catch (CallFailedException e) {
            return e.outcome();
        }
    }

    private static CallOutcome outcomeOf(Map<String, Object> headers) {
        String outcome = Objects.toString(headers.get(EndpointTransport.OUTCOME), "accepted");
        if (outcome.equals("accepted")) {
            String id = Objects.toString(headers.get(MESSAGE_ID), "");
            return new CallOutcome.Accepted(IDENTIFIER.matcher(id).matches() ? id : null);
        }
        ErrorClass named = ErrorCodes.BY_NAME.get(outcome);
        return named == null ? Failure.NO_ANSWER.outcome("unknown_outcome") : named.outcome(outcome);
    }

    @Override
    public void close() {
        endpoint.close();
    }

    /** A route names a class as its outcome. Any other code is the name of what it threw. */
    @Override
    public Optional<Explanation> explain(String code) {
        return Optional.ofNullable(
                        switch (code) {
                            case "no_such_endpoint" ->
                                new Explanation("has no such endpoint", "Check the endpoint in {file}, and reload.");
                            case "unknown_outcome" ->
                                new Explanation("gave an outcome that the hub does not know", "Correct the route.");
                            default ->
                                code.endsWith("Exception") ? new Explanation("failed", "The log has the error.") : null;
                        })
                .or(() -> Optional.ofNullable(ErrorCodes.BY_NAME.get(code)).map(Explanation::of));
    }

    @Override
    public Optional<String> providerName() {
        return Optional.of("The Camel route");
    }
}
