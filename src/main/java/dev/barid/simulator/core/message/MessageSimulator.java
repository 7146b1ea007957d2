package dev.barid.simulator.core.message;

import dev.barid.simulator.core.CallLog;
import dev.barid.simulator.core.ControlRequest;
import dev.barid.simulator.core.ProviderSimulator;
import dev.barid.simulator.core.SimulatorContext;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.faults.UnansweredCalls;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.receipt.WebhookPost;
import dev.barid.simulator.core.receipt.WebhookPoster;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** A provider of SMS, e-mail or push, whatever its protocol: its call log, its receipts and its forced recipients. */
public abstract class MessageSimulator extends ProviderSimulator {
    public final CallLog<MessageCall> callLog = new CallLog<>(MessageCall::at);
    private final Map<ForcedOutcome, String> forcedRecipients;
    // HttpServer does not announce connections, so the caller's port stands for a connection.
    private final Set<Integer> callerPorts = ConcurrentHashMap.newKeySet();

    protected MessageSimulator(SimulatorContext context, Map<ForcedOutcome, String> forcedRecipients) {
        super(context);
        this.forcedRecipients = forcedRecipients;
    }

    /** The newest 100,000 send requests, refused ones too, oldest first. */
    public final List<MessageCall> calls() {
        return callLog.matching(call -> true);
    }

    public final List<MessageCall> callsTo(String to) {
        return callLog.matching(call -> call.to().equals(to));
    }

    /** The listener is called before any latency, on the thread that serves the call. It outlives a reset. */
    public final void onCall(Consumer<MessageCall> listener) {
        callLog.listen(listener);
    }

    /** Starts to post the receipts that the fault {@code HELD} has kept so far, and returns without waiting. */
    public final void releaseHeldReceipts() {
        receiptSender.releaseHeld();
    }

    /**
     * Plays a phone that texts one of the sender's numbers: posts the provider's signed inbound message, once and
     * whatever the faults, and returns the HTTP status of the answer. A STOP is not remembered.
     *
     * @param from a number with its plus
     * @param to a number with its plus, or a short code
     * @throws IllegalArgumentException when the URL is not on loopback, or a number is malformed
     * @throws java.io.UncheckedIOException when no answer comes
     * @throws UnsupportedOperationException when this provider passes on no texts
     */
    public final int receiveText(URI webhook, String from, String to, String text) {
        return WebhookPoster.postOnce(webhookFor(new IncomingSms(webhook, from, to, text)));
    }

    protected WebhookPost webhookFor(IncomingSms text) {
        throw new UnsupportedOperationException("only an SMS provider receives texts");
    }

    /** False also for a refusal that this provider reports only in a receipt, as Vonage reports an opt-out. */
    public final boolean canForce(ForcedOutcome outcome) {
        return forcedRecipients.containsKey(outcome);
    }

    /** A recipient that forces the outcome. Throws {@link IllegalArgumentException} unless {@link #canForce}. */
    public final String recipientFor(ForcedOutcome outcome) {
        String recipient = forcedRecipients.get(outcome);
        if (recipient == null) {
            throw new IllegalArgumentException("This provider's protocol has no outcome " + outcome);
        }
        return recipient;
    }

    /** How the call ends once its message to this recipient is accepted. */
    public final CallEnding endingFor(String recipient, Faults faults) {
        if (recipient.equals(forcedRecipients.get(ForcedOutcome.ACCEPT_THEN_DROP))) {
            return CallEnding.DROP;
        }
        boolean hangs = faults.hang() || recipient.equals(forcedRecipients.get(ForcedOutcome.ACCEPT_THEN_HANG));
        return hangs ? CallEnding.HANG : CallEnding.REPLY;
    }

    /** The step that replies, hangs or drops the connection. */
    final Runnable endCall(CallEnding ending, UnansweredCalls.OpenCall call, Runnable reply) {
        return switch (ending) {
            case REPLY -> () -> call.answer(reply);
            case HANG -> () -> delays.after(UnansweredCalls.MAX_HANG, call::drop);
            case DROP -> call::drop;
        };
    }

    /** The TCP connections seen since the start or the last reset. */
    public int connections() {
        return callerPorts.size();
    }

    final void countConnection(int callerPort) {
        callerPorts.add(callerPort);
    }

    @Override
    protected SimulatedReply control(ControlRequest request) {
        return MessageControl.answer(this, request);
    }

    @Override
    protected void clear() {
        callLog.clear();
        callerPorts.clear();
    }
}
