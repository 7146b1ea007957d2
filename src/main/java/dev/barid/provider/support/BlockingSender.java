package dev.barid.provider.support;

import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** An adapter whose library blocks. Each call in flight holds a thread of {@link BlockingCalls}. */
public interface BlockingSender extends MessageSender {
    /** Makes at most one request, within the account's timeout, and returns an outcome however the request ends. */
    CallOutcome sendBlocking(OutboundMessage message, CallGate gate);

    @Override
    default CompletableFuture<List<CallOutcome>> send(List<OutboundMessage> batch, CallGate gate) {
        return BlockingCalls.start(() -> List.of(sendBlocking(batch.get(0), gate)));
    }
}
