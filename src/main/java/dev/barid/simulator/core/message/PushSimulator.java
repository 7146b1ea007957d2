package dev.barid.simulator.core.message;

import dev.barid.simulator.core.SimulatorContext;
import dev.barid.simulator.core.faults.FaultGate.Arrival;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.faults.UnansweredCalls.OpenCall;
import dev.barid.simulator.core.http.SimulatedReply;
import java.time.Instant;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Applies the faults to a mobile push and logs it. Push services send no receipts. */
public abstract class PushSimulator extends MessageSimulator {
    /** @param messageId null for a refusal */
    public record Answer(SimulatedReply reply, @Nullable String messageId) {
        public static Answer refusal(SimulatedReply reply) {
            return new Answer(reply, null);
        }
    }

    /** @param from the topic or the project */
    public record ReceivedPush(
            String from, String to, @Nullable String title, String body, Map<String, String> fields) {
        MessageCall asCall(Instant at, int status, @Nullable String messageId) {
            return new MessageCall(at, from, to, title, body, null, fields, status, messageId != null, messageId);
        }
    }

    /** The connection that a push came on. */
    public record Caller(int port, Consumer<SimulatedReply> answer, Runnable closeConnection) {}

    protected PushSimulator(SimulatorContext context, Map<ForcedOutcome, String> forcedRecipients) {
        super(context, forcedRecipients);
    }

    protected final void serve(ReceivedPush push, Caller caller, Function<Arrival, Answer> decide) {
        countConnection(caller.port());
        Arrival arrival = gate.admit();
        Faults faults = arrival.faults();
        OpenCall openCall = unanswered.add(caller.closeConnection());
        Answer answer = decide.apply(arrival);
        SimulatedReply reply = answer.reply();
        CallEnding ending = answer.messageId() == null ? CallEnding.REPLY : endingFor(push.to(), faults);
        callLog.add(push.asCall(arrival.at(), ending.statusSeenByCaller(reply.status()), answer.messageId()));
        Runnable end = endCall(ending, openCall, () -> caller.answer().accept(reply.withRetryAfterOf(faults)));
        delays.after(reply.latencyUnder(faults), end);
    }
}
