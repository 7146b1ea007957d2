package dev.barid.simulator;

import dev.barid.simulator.Door.Arrival;
import dev.barid.simulator.UnansweredCalls.Waiting;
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
abstract class PushProvider extends AbstractProvider {
    /** @param messageId null for a refusal */
    record Answer(HttpReply reply, @Nullable String messageId) {
        static Answer refusal(HttpReply reply) {
            return new Answer(reply, null);
        }
    }

    /** @param from the topic or the project */
    record Push(String from, String to, @Nullable String title, String body, Map<String, String> fields) {
        Call asCall(Instant at, int status, @Nullable String messageId) {
            return new Call(at, from, to, title, body, null, fields, status, messageId != null, messageId);
        }
    }

    /** The way back to whoever sent a push. */
    record Caller(int port, Consumer<HttpReply> answer, Runnable closeConnection) {}

    private final Set<Integer> callerPorts = ConcurrentHashMap.newKeySet();

    PushProvider(Clock clock, Map<Forced, String> forcedRecipients) {
        super(clock, forcedRecipients);
    }

    final void serve(Push push, Caller caller, Function<Arrival, Answer> decide) {
        callerPorts.add(caller.port());
        Arrival arrival = door.knock();
        Faults faults = arrival.faults();
        Waiting waiting = unanswered.add(caller.closeConnection());
        Answer answer = decide.apply(arrival);
        HttpReply reply = answer.reply();
        Ending ending = answer.messageId() == null ? Ending.REPLY : Ending.of(this, push.to(), faults);
        callLog.add(push.asCall(arrival.at(), ending.statusSeenByCaller(reply.status()), answer.messageId()));
        Runnable end = switch (ending) {
            case REPLY ->
                () -> {
                    if (waiting.claim()) {
                        caller.answer().accept(reply.withRetryAfterOf(faults));
                    }
                };
            case HANG -> () -> delays.after(Ending.LONGEST_HANG, waiting::drop);
            case DROP -> waiting::drop;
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
