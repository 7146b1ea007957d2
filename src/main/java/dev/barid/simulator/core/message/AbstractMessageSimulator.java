package dev.barid.simulator.core.message;

import dev.barid.simulator.core.CallLog;
import dev.barid.simulator.core.faults.Delays;
import dev.barid.simulator.core.faults.FaultGate;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.faults.UnansweredCalls;
import dev.barid.simulator.core.receipt.ReceiptSender;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What every provider has, whatever its wire format. */
public abstract class AbstractMessageSimulator implements MessageSimulator {
    public final CallLog<MessageCall> callLog = new CallLog<>(MessageCall::at);
    public final UnansweredCalls unanswered = new UnansweredCalls();
    final Delays delays = new Delays();
    final ReceiptSender receiptSender = new ReceiptSender(delays);
    public final FaultGate gate;
    private final Map<ForcedOutcome, String> forcedRecipients;

    protected AbstractMessageSimulator(Clock clock, Map<ForcedOutcome, String> forcedRecipients) {
        this.gate = new FaultGate(clock);
        this.forcedRecipients = forcedRecipients;
    }

    @Override
    public List<MessageCall> calls() {
        return callLog.matching(call -> true);
    }

    @Override
    public List<MessageCall> callsTo(String to) {
        return callLog.matching(call -> call.to().equals(to));
    }

    @Override
    public void onCall(Consumer<MessageCall> listener) {
        callLog.listen(listener);
    }

    @Override
    public Faults faults() {
        return gate.faults();
    }

    @Override
    public void setFaults(Faults faults) {
        gate.setFaults(faults);
    }

    @Override
    public void releaseHeldReceipts() {
        receiptSender.releaseHeld();
    }

    @Override
    public void reset() {
        gate.reset();
        delays.cancelAll();
        receiptSender.discardUnsent();
        callLog.clear();
        unanswered.dropAll();
    }

    @Override
    public boolean canForce(ForcedOutcome outcome) {
        return forcedRecipients.containsKey(outcome);
    }

    @Override
    public String recipientFor(ForcedOutcome outcome) {
        String recipient = forcedRecipients.get(outcome);
        if (recipient == null) {
            throw new IllegalArgumentException("This provider's protocol has no outcome " + outcome);
        }
        return recipient;
    }

    public void stop() {
        unanswered.close();
        delays.close();
        receiptSender.close();
    }
}
