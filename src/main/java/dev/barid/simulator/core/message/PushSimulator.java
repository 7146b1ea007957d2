package dev.barid.simulator.core.message;

import dev.barid.simulator.core.faults.FaultGate.Arrival;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.faults.UnansweredCalls.OpenCall;
import dev.barid.simulator.core.http.SimulatedReply;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes a push through the faults and the call log. Neither push service sends receipts. */
public abstract class PushSimulator extends AbstractMessageSimulator {
    /** @param messageId null for a refusal */
    public record Answer(SimulatedReply reply, @Nullable String messageId) {
        public static Answer refusal(SimulatedReply reply) {
            return new Answer(reply, null);
        }
    }

    /** @param from the topic or the project */
    public record Push(String from, String to, @Nullable String title, String body, Map<String, String> fields) {
        MessageCall asCall(Instant at, int status, @Nullable String messageId) {
            return new MessageCall(at, from, to, title, body, null, fields, status, messageId != null, messageId);
        }
    }

    /** The way back to whoever sent a push. */
    public record Caller(int port, Consumer<SimulatedReply> answer, Runnable closeConnection) {}

    private final Set<Integer> callerPorts = ConcurrentHashMap.newKeySet();

    protected PushSimulator(Clock clock, Map<ForcedOutcome, String> forcedRecipients) {
        super(clock, forcedRecipients);
    }

    protected final void serve(Push push, Caller caller, Function<Arrival, Answer> decide) {
        callerPorts.add(caller.port());
        Arrival arrival = gate.admit();
        Faults faults = arrival.faults();
        OpenCall openCall = unanswered.add(caller.closeConnection());
        Answer answer = decide.apply(arrival);
        SimulatedReply reply = answer.reply();
        CallEnding ending = answer.messageId() == null ? CallEnding.REPLY : CallEnding.of(this, push.to(), faults);
        callLog.add(push.asCall(arrival.at(), ending.statusSeenByCaller(reply.status()), answer.messageId()));
        Runnable end = switch (ending) {
            case REPLY ->
                () -> {
                    if (openCall.claim()) {
                        caller.answer().accept(reply.withRetryAfterOf(faults));
                    }
                };
            case HANG -> () -> delays.after(CallEnding.MAX_HANG, openCall::drop);
            case DROP -> openCall::drop;
        };
        delays.after(reply.status() == 429 ? Duration.ZERO : faults.latency(), end);
    }

    @Override
    public int receiveText(URI webhook, String from, String to, String text) {
        throw new UnsupportedOperationException("A push service takes no texts");
    }

    @Override
    public int connections() {
        return callerPorts.size();
    }

    @Override
    public void reset() {
        callerPorts.clear();
        super.reset();
    }
}
